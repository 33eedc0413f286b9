import { UserError } from '../user-error.js';
import { VERSION } from '../version.js';
import { calls } from './calls.js';
import { EXIT, type Command } from './command.js';
import { compare } from './compare.js';
import { mainHelp } from './help.js';
import { mcp } from './mcp.js';
import { report } from './report.js';
import { serve } from './serve.js';
import { session } from './session.js';
import { sessions } from './sessions.js';
import { show } from './show.js';
import { Terminal } from './terminal.js';

const COMMANDS: Readonly<Record<string, Command>> = { report, calls, show, sessions, session, compare, serve, mcp };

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
  const help = mainHelp(Object.values(COMMANDS).map(({ usage, summary }) => [usage, summary]));
  if (command === undefined) {
    terminal.warn(help);
    return EXIT.badInput;
  }
  if (Object.hasOwn(COMMANDS, command)) return (COMMANDS[command] as Command).run(args, terminal);
  if (['--version', '-v'].includes(command)) await terminal.print([VERSION]);
  else if (['help', '--help', '-h'].includes(command)) await terminal.print(help);
  else {
    const names = Object.keys(COMMANDS).join(', ');
    throw new UserError(`Unknown command "${command}". The commands are ${names}, setup, doctor, wrap and proxy.`);
  }
  return EXIT.ok;
}
