import { UserError } from '../../user-error.js';
import { say } from '../../relay/process.js';

const BAD_INPUT = 2;

/** Runs `wrap` or `proxy`. Once either has started, it ends the process itself. */
export async function runRelay(command: 'wrap' | 'proxy', args: string[]): Promise<void> {
  // A server is waiting to start, so each command loads only its own code.
  const { run } = await (command === 'wrap' ? import('./wrap.js') : import('./proxy.js'));
  try {
    await run(args);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    say(error.message);
    process.exitCode = BAD_INPUT;
  }
}
