import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { temporaryFolder } from '../pipeline/child.js';
import { readThrown } from './read.js';

const require = createRequire(import.meta.url);
const THROWER = '\nexports.fail = (message) => { throw new Error(message); };';

/** Writes the files into a new folder, and gives what `fail` of the first one throws. */
function thrownBy(files, message = 'No.', folder = temporaryFolder()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  try {
    return require(join(folder, Object.keys(files)[0])).fail(message);
  } catch (error) {
    return error;
  }
}

function placeOf(error) {
  const { codeFile, codeLine } = readThrown(error);
  return codeFile && `${codeFile}:${codeLine}`;
}

const SHOP = { 'shop (new)/src/tools.cjs': THROWER, 'shop (new)/package.json': '{}' };

test('the place of a throw is relative to its package', () => {
  expect(placeOf(thrownBy(SHOP))).toBe('src/tools.cjs:2');
});

test('frames in Node and in the MCP SDK are passed over, but not those of a published server', () => {
  const server = 'node_modules/@modelcontextprotocol/server-shop';
  const error = thrownBy({
    [`${server}/dist/index.cjs`]: "\n\nexports.fail = () => require('../../sdk/read.cjs').read();",
    [`${server}/package.json`]: '{}',
    'node_modules/@modelcontextprotocol/sdk/read.cjs': "exports.read = () => require('node:fs').readFileSync('');",
  });
  expect(placeOf(error)).toBe('dist/index.cjs:3');
});

test('frames that a caller wrote into the message are not read', () => {
  const message = `No order\n    at steal (${import.meta.filename}:4111:1)`;
  expect(placeOf(thrownBy(SHOP, message))).toBe('src/tools.cjs:2');
});

test('nor are they once the message has been changed', () => {
  const message = 'No order\n    at steal (/home/ingrid/diagnosis.js:4111:1)';
  for (const changed of ['No order', '', `Lookup failed: ${message}`]) {
    const error = thrownBy(SHOP, message);
    expect(error.stack).toContain('diagnosis.js');
    expect(placeOf(Object.assign(error, { message: changed }))).toBeUndefined();
  }
});

test('a home directory stays out of the path, also under a package above it', () => {
  const folder = temporaryFolder();
  vi.stubEnv('HOME', join(folder, 'staff/ingrid'));
  const inOwnHome = thrownBy({ 'staff/ingrid/tools.cjs': THROWER, 'package.json': '{}' }, 'No.', folder);
  expect(placeOf(inOwnHome)).toBe('tools.cjs:2');
  vi.unstubAllEnvs();
  expect(placeOf(thrownBy({ 'home/ingrid/tools.cjs': THROWER, 'package.json': '{}' }))).toBe('tools.cjs:2');
});

test('a thrown value with no stack has no place', () => {
  expect(placeOf({ message: 'No.' })).toBeUndefined();
});
