import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** Runs a bundle on the real workerd, in a home folder of its own. Rejects if it does not start. */
export async function startWorkerd(code, { bindings = {}, flags = [], ...options } = {}) {
  if (!process.env.NODE_24) throw new Error('Set NODE_24 to a Node 24 binary; .ci/run shows one way to get it.');
  const home = mkdtempSync(join(tmpdir(), 'mcp-spans-workerd-'));
  writeFileSync(join(home, 'worker.js'), code);
  const compatibility = { compatibilityDate: '2026-12-01', compatibilityFlags: ['nodejs_compat', ...flags] };
  const settings = JSON.stringify({ path: 'worker.js', bindings, ...compatibility, ...options });
  const child = spawn(resolve(process.env.NODE_24), [join(import.meta.dirname, 'miniflare.js'), settings], {
    cwd: home,
    env: { HOME: home },
  });
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  const closed = once(child, 'close').then(() => rmSync(home, { recursive: true }));
  const [url] = (await Promise.race([once(child.stdout, 'data'), closed])) ?? [];
  if (!url) throw new Error(`workerd did not start: ${log}`);
  return {
    url: String(url).trim(),
    miniflarePid: child.pid,
    lines: () => log.split('\n').filter(Boolean),
    stop: () => (child.stdin.end(), closed),
  };
}
