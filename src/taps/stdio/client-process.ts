import { fstatSync, readFileSync, readlinkSync, writeSync } from 'node:fs';

const STDOUT = 1;

/** Our parent, or on Linux the first ancestor that is no launcher: one such as `npx` has our output for its own. */
function clientPid(): number {
  const outputOf = (pid: number): string => readlinkSync(`/proc/${pid}/fd/${STDOUT}`);
  let pid = process.ppid;
  try {
    while (outputOf(pid) === outputOf(process.pid)) {
      pid = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1]);
    }
  } catch {
    // No such files here, or they are another user's.
  }
  return pid;
}

function hasPeerLeft(): boolean {
  try {
    writeSync(STDOUT, Buffer.alloc(0));
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EAGAIN';
  }
}

/**
 * Gives a function that tells, without writing a byte, whether nobody is left to read our output. A socket says so
 * itself. A pipe does not, so there the sign is that another process has adopted us. A file is always read.
 */
export function watchClient(): () => boolean {
  const output = fstatSync(STDOUT);
  if (output.isSocket()) return hasPeerLeft;
  if (!output.isFIFO()) return () => false;
  const pid = clientPid();
  return () => clientPid() !== pid;
}
