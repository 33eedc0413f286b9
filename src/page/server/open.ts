import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

const OPENERS: Partial<Record<NodeJS.Platform, [command: string, ...args: string[]]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/**
 * Other users can read a command line, so the browser is given a private file that leads to the address, until `done`
 * settles. It is in the home folder, since a browser from a snap cannot read temporary or hidden files.
 */
export async function openInBrowser(address: string, done: Promise<unknown>): Promise<void> {
  const isOver = done.catch(() => {});
  const path = join(homedir(), `mcp-spans-${randomBytes(4).toString('hex')}.html`);
  const page = `<!doctype html><title>mcp-spans</title><meta http-equiv="refresh" content="0; url=${address}">\n`;
  await writeFile(path, page, { mode: 0o600, flag: 'wx' });
  try {
    const [command, ...args] = OPENERS[process.platform] ?? ['xdg-open'];
    // A browser that it starts must outlive a Ctrl-C in this terminal.
    const opener = spawn(command, [...args, path], { stdio: 'ignore', detached: true });
    opener.unref();
    const exited = once(opener, 'exit').then(([code]) => {
      if (code !== 0) throw new Error(`${command} failed`);
      return isOver;
    });
    await Promise.race([isOver, exited]);
  } finally {
    await rm(path, { force: true });
  }
}
