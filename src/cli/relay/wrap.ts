import { basename } from 'node:path';
import { runWrap } from '../../relay/wrap.js';
import { UserError } from '../../user-error.js';
import { RELAY_HELP } from './help.js';
import { parseFlags, setupFrom } from './options.js';

const ADVICE = 'The server goes after --, as in: mcp-spans wrap --dir ~/mcp-spans -- uvx mcp-server-git';

const LAUNCHER = /^(?:npx|bunx|uvx?|pipx|node|bun|deno|python[\d.]*)(?:\.\w+)?$/;
const BEFORE_PROGRAM: ReadonlySet<string> = new Set(['-y', '--yes', '-m', 'run']);

/** The command's name, or that of what it launches. No other argument is read, as any may be a secret. */
function programOf(command: string, args: readonly string[]): string {
  const launched = LAUNCHER.test(basename(command)) ? args.find((arg) => !BEFORE_PROGRAM.has(arg)) : undefined;
  return basename(launched && /^[\w@./\\][\w@./\\-]*$/.test(launched) ? launched : command);
}

export async function run(args: string[]): Promise<void> {
  const dashes = args.indexOf('--');
  // Without the dashes, an unknown option is most likely the server's.
  if (dashes === -1 && !args.includes('--help') && !args.includes('-h')) throw new UserError(ADVICE);
  const { values, positionals } = parseFlags(dashes === -1 ? args : args.slice(0, dashes), {});
  if (values.help) return void process.stdout.write(RELAY_HELP.wrap);
  const [command, ...commandArgs] = args.slice(dashes + 1);
  if (!command || positionals.length > 0) throw new UserError(ADVICE);
  await runWrap(command, commandArgs, { ...(await setupFrom(values)), program: programOf(command, commandArgs) });
}
