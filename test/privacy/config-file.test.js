import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { McpInstrumentation, scrub } from 'mcp-spans';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { optionsFromConfigFile } from '../../dist/config-file.js';
import { PASSWORD } from '../support/canaries.js';

const folder = mkdtempSync(join(tmpdir(), 'mcp-spans-config-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(content) {
  const path = join(folder, 'options.json');
  writeFileSync(path, content);
  return path;
}

const OPTIONS = {
  hashKey: PASSWORD,
  effects: { refund: 'write' },
  errorReference: true,
  methods: ['prompts/get'],
  redact: { fields: ['tier'], allowFields: ['id'], tools: { chart: 'both' } },
};
const TEXT = JSON.stringify(OPTIONS, null, 2);

test.each([
  ['as it is', TEXT],
  ['with a byte-order mark, CRLF and blank lines', `\ufeff\r\n${TEXT.replaceAll('\n', '\r\n\r\n')}\r\n`],
])('a file is read %s', (_, content) => {
  expect(optionsFromConfigFile(saved(content))).toEqual(OPTIONS);
  expect(() => new McpInstrumentation(optionsFromConfigFile(saved(content)))).not.toThrow();
});

test('a leading ~ is the home directory', () => {
  saved(TEXT);
  vi.stubEnv('HOME', folder).stubEnv('USERPROFILE', folder);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(optionsFromConfigFile('~/options.json')).toEqual(OPTIONS);
});

test('patterns are regular expressions, with flags between slashes', () => {
  const redact = { patterns: ['EMP-\\d+', '/bed \\d/i', 'x\\p{L}x'], fields: ['/^int_/'] };
  const options = optionsFromConfigFile(saved(JSON.stringify({ redact })));
  const { json } = scrub({ a: 'EMP-12', b: 'BED 4', c: 'xéx', int_score: 1, d: 2 }, options);
  expect(Object.values(JSON.parse(json))).toEqual([...Array(4).fill('[redacted]'), 2]);
});

const withKey = (rest) => `{"hashKey":"${PASSWORD}",${rest}}`;

test.each([
  ['', /is empty/],
  [withKey(''), /not valid JSON/],
  [`{"hashKey": ${PASSWORD}}`, /not valid JSON/],
  [Buffer.from(`\ufeff${TEXT}`, 'utf16le'), /UTF-8/],
  ['[]', /must hold a JSON object/],
  [withKey('"redcat":{}'), /no option "redcat"/],
  [withKey('"callerId":"sub"'), /no option "callerId"/],
  [withKey('"methods":"ping"'), /methods must be/],
  [withKey('"redact":false'), /cannot be turned off/],
  [withKey('"redact":{"allow":["id"]}'), /no option "allow"/],
  [withKey('"redact":{"allowFields":"id"}'), /allowFields must be an array/],
  [withKey('"redact":{"tools":{"chart":"all"}}'), /tools must be/],
  [withKey(`"redact":{"patterns":["a","(${PASSWORD}"]}`), /patterns\[1\] is not a regular expression/],
])('unusable file %# is refused with its cause, and is not quoted', (content, cause) => {
  const path = saved(content);
  const attempt = () => optionsFromConfigFile(path);
  expect(attempt).toThrow(cause);
  expect(attempt).toThrow(
    expect.toSatisfy((error) => error.message.includes(path) && !inspect(error).includes(PASSWORD)),
  );
});

test('so is a path that is no file', () => {
  expect(() => optionsFromConfigFile(join(folder, 'missing.json'))).toThrow(/no such file/);
  expect(() => optionsFromConfigFile(folder)).toThrow(/directory/);
});
