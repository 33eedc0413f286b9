import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { line } from './spans.js';

export const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export function run(args, input = '') {
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [BIN, ...args], { maxBuffer: 2 ** 26 }, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    // A command that rejects its arguments exits without reading.
    child.stdin.on('error', () => {}).end(input);
  });
}

export async function json(args, input) {
  const { code, stdout, stderr } = await run([...args, '--json'], input);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

export const reportOf = (spans, ...flags) => json(['report', '-', ...flags], line(spans));

/** The one-line message of a run that must fail on its input. */
export async function failure(args, input) {
  const { code, stdout, stderr } = await run(args, input);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toMatch(/^mcp-spans: .*\n$/);
  return stderr;
}

/** A folder of the given files, removed when the test ends. */
export function folder(files = {}) {
  const path = mkdtempSync(join(tmpdir(), 'mcp-spans-report-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(path, name), content);
  return path;
}
