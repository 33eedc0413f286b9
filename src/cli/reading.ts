import { UserError } from '../user-error.js';
import { VERSION } from '../version.js';
import { COMMANDS, EXIT } from './commands.js';
import { HELP } from './help.js';
import { Terminal } from './terminal.js';

/** The commands that read spans. */
export async function runReading(command: string | undefined, args: string[]): Promise<void> {
  process.exitCode = await run(command, args, new Terminal(process));
}

export async function run(command: string | undefined, args: string[], terminal: Terminal): Promise<number> {
  try {
    return await dispatch(command, args, terminal);
  } catch (error) {
    const { message, stack = message } = error as Error;
    terminal.warn(error instanceof UserError ? [`mcp-spans: ${message}`] : stack.split('\n'));
    // Never 1, which a script would take for a failed check.
    return EXIT.badInput;
  }
}

async function dispatch(command: string | undefined, args: string[], terminal: Terminal): Promise<number> {
  if (command === undefined) {
    terminal.warn(HELP.main);
    return EXIT.badInput;
  }
  if (Object.hasOwn(COMMANDS, command)) return COMMANDS[command as keyof typeof COMMANDS](args, terminal);
  if (['--version', '-v'].includes(command)) await terminal.print([VERSION]);
  else if (['help', '--help', '-h'].includes(command)) await terminal.print(HELP.main);
  else {
    const names = Object.keys(COMMANDS).join(', ');
    throw new UserError(`Unknown command "${command}". The commands are ${names}, wrap and proxy.`);
  }
  return EXIT.ok;
}
