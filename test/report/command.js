import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { run as runCommand } from '../../dist/cli/reading.js';
import { Terminal } from '../../dist/cli/terminal.js';
import { line } from './spans.js';

export const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Runs a reading command in this process, which is many times quicker than starting one. */
export async function run(args, input = '', env = {}) {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const printed = Promise.all([text(stdout), text(stderr)]);
  const terminal = new Terminal({ stdin: Readable.from([Buffer.from(input)]), stdout, stderr, env });
  const code = await runCommand(args[0], args.slice(1), terminal);
  for (const stream of [stdout, stderr]) stream.end();
  const [out, err] = await printed;
  return { code, stdout: out, stderr: err };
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

export async function pageOf(spans, ...flags) {
  const path = join(folder(), 'report.html');
  await json(['report', '-', '--html', path, ...flags], line(spans));
  return readFileSync(path, 'utf8');
}
