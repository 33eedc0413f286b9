import { UserError } from '../../user-error.js';
import { Terminal } from '../terminal.js';

export const EXIT = { ok: 0, broken: 1, badInput: 2 } as const;

/** Runs `setup` or `doctor`. */
export async function runCommand(command: (terminal: Terminal) => Promise<number>): Promise<void> {
  const terminal = new Terminal(process);
  process.exitCode = await command(terminal).catch((error: Error) => {
    terminal.warn(error instanceof UserError ? [`mcp-spans: ${error.message}`] : String(error.stack).split('\n'));
    return EXIT.badInput;
  });
}
