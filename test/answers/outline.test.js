import fc from 'fast-check';
import { expect, test } from 'vitest';
import { VOCABULARY } from '../../dist/answers/outline/vocabulary.js';
import { failure, read, readReturned } from './read.js';

const WORDS = Object.values(VOCABULARY).flatMap((words) => [...words]);
const inputSchema = { type: 'object', properties: { order_id: {}, shipTo: {} } };
const outlineOf = (message) => readReturned(message, { inputSchema }).errorOutline;

test.each([
  ['Entity with name Ingrid Halvorsen not found', 'Entity with name … not found'],
  ["ENOENT: no such file or directory, open '/home/ingrid/a.txt'", 'ENOENT: no such file or directory, open …'],
  ['order_id must be a string, not customer_id', 'order_id must be a string, not …'],
  ['"order_id" is required', 'order_id is required'],
  ["'order' is not of type 'string'", '… is not of type string'],
  ['MCP error -32602: shipTo.0.order_id: too long, as is shipTo.ingrid', 'shipTo.order_id: too long, as is …'],
  [
    `Error: ${JSON.stringify([{ code: 'invalid_type', path: ['shipTo', 0], message: 'Required' }], null, 2)}`,
    'Error: shipTo: Required',
  ],
  ['Cannot open /no/such/file or no.such.host or user@host', 'Cannot open … or … or …'],
  ["The user's file doesn't exist", "The … file doesn't exist"],
  ['Unknown user Larry Page', 'Unknown user …'],
  ['Lookup failed: OVER_QUERY_LIMIT, for INGRID_KEY', 'Lookup failed: OVER QUERY LIMIT, for …'],
  ['NoSuchBucket: ingrid_notes is read-only', 'no such bucket: … is read only'],
  ['Cannot call read_file or getUserPage', 'Cannot call … or …'],
  ['org.acme.IngridFeatureNotSupportedException: x', '… feature not supported exception: …'],
  ["('Connection aborted.', OSError('not found'))", 'Connection aborted. … error …'],
  ["Error executing tool get_notes: 'Ingrid'", 'Error executing tool …'],
  ['Invalid call:\n\nUnique constraint failed', 'Invalid call: Unique constraint failed'],
  ['syntax error:\n  (access denied\n  ^', 'syntax error'],
  ['asyncio.exceptions.TimeoutError: no response', 'TimeoutError: no response'],
  ['Page not found', 'Page not found'],
  [
    "Cmd('git') failed due to: exit code(128)\n  cmdline: git add no file\n  stderr: 'fatal: pathspec 'no file' did not match any files'",
    'fatal: pathspec … did not match any files',
  ],
  ["Cannot find 'Cmd('git') failed due to: x\n  cmdline: x\n  stderr: 'access denied''", 'Cannot find …'],
  [
    "Error executing tool ship: 2 validation errors for shipArguments\norder_id\n  Field required [type=missing, input_value={'a': 'not found'}]\nshipTo\n  Field required",
    'validation error: order_id: Field required',
  ],
  [
    "1 validation error for Stay\n  Value error, 'bad date' is too long [type=value_error, input_value=None]",
    'validation error: Value error, … is too long',
  ],
  [
    'Input validation error: Invalid arguments for tool ship: Invalid input: expected string, received number at shipTo',
    'Invalid arguments: expected string, received number at shipTo',
  ],
  ['Invalid filename: a.xlsx, must be an absolute path', 'Invalid filename: … must be an absolute path'],
  ['Unknown user nOt FoUnD', 'Unknown user …'],
  ['Could not find exact match for edit:\nif the request failed', 'Could not find exact match for edit'],
  [
    '### Error\nCommand failed: kubectl get\nThe connection was refused',
    'Command failed: … get: The connection was refused',
  ],
  ["Error calling tool 'get': Issue X-1 does not exist", 'Issue … does not exist'],
  ['{"error":{"message":"Token for Ingrid expired"},"input":"not found"}', 'Token for … expired'],
  ['{"ok":false,"error":"channel_not_found"}', 'channel_not_found'],
  ['Invalid filter { name: not found }', 'Invalid filter …'],
  ['Invalid filter {\n  status: access denied,\n  next: { token: expired }\n} given', 'Invalid filter …'],
  ['Bad data {\n  status: expired\n}\nConnection refused', 'Bad data …: Connection refused'],
  ["Key 'a' isn't in 'b', or in b'c' either", "Key … isn't in … or in … either"],
  ['Datei von Ingrid nicht gefunden', 'Datei … nicht gefunden'],
  ['上传失败：林小禾的文件不存在', '… 失败: … 文件 不存在'],
  ['order_id must be a positive integer', 'order_id must be a positive integer'],
  ['The limit must be non-negative', 'The limit must be non negative'],
  ['The result for Ingrid is positive', 'The result for … is …'],
  ['Too few element(s) at shipTo[0].order_id', 'Too … element at shipTo.order_id'],
  ["'The order of Ingrid does not exist.'", 'The order of … does not exist'],
  ['API error: {"error":"Invalid token"}\nSee the guide', 'API error: Invalid token'],
  ['{"error":{"message":"Rejected","detail":{"message":"Insufficient funds"}}}', 'Rejected: Insufficient funds'],
  ['Exit code 1\nstderr: error: the branch is not merged', 'Exit code …: error: the branch is not merged'],
  [
    'ValidationError: 1 validation error for A stay\norder_id\n  Field required',
    'validation error: order_id: Field required',
  ],
  ["'Access denied' does not exist in 'the plan'", '… does not exist in …'],
  ['Ingrid Halvorsen, Oslo', undefined],
])('%j is outlined as %j', (message, outline) => {
  expect(outlineOf(message)).toBe(outline);
});

test.each([
  '"not found"',
  "'not found'",
  '`not found`',
  '“not found”',
  '‘not found’',
  '„not found“',
  '« not found »',
  '「not found」',
  '```\nnot ` found\n```',
  `'it isn't "found"'`,
  '"a "not found" file"',
  '"a \\" not found"',
  '"two\nlines not found"',
  "b'not found'",
  "'the users' access denied list'",
  "'users' and hosts' access denied'",
  '‘the users’ access denied list’',
  '"a 5" disk not found"',
  '"left open, not found',
])('nothing is kept of the quotation %j', (quotation) => {
  expect(outlineOf(`Cannot read ${quotation}`)).toBe('Cannot read …');
});

test('there is no outline where bodies are not kept', () => {
  expect(read(failure('File not found'), { outline: undefined }).errorOutline).toBeUndefined();
});

const PROPERTY = { seed: 20_261, numRuns: 600 };
const listed = fc.constantFrom(...WORDS);
const separator = fc.constantFrom(
  ' ',
  ' ',
  ' ',
  '',
  '\n',
  ': ',
  ', ',
  '.',
  '/',
  '_',
  '-',
  '(',
  ')',
  '"',
  "'",
  '{',
  '\\',
);
const foreign = fc.oneof(
  fc.constantFrom('Ingrid', 'HIV', 'EMILY', 'snake_case', 'UPPER_CASE', '4111', 'Łódź', '林小禾', 'ENOENT', 'shipTo'),
  fc.string({ unit: 'grapheme', maxLength: 8 }),
);
const anyMessage = fc
  .array(fc.tuple(fc.oneof(listed, listed, foreign), separator), { maxLength: 60, size: 'max' })
  .map((parts) => parts.flat().join(''));

test('an outline holds only listed words, declared field names and vouched codes, whatever the message', () => {
  const allowed = new Set([...WORDS.map((word) => word.toLowerCase()), 'order_id', 'shipto', 'enoent', '…']);
  let outlined = 0;
  const holdsOnlyThose = (message, isJson) => {
    const { errorOutline = '', errorCode } = readReturned(
      isJson ? JSON.stringify({ code: 'NO_LUCK', message }) : message,
      { inputSchema },
    );
    const words = errorOutline.split(/[ :,;.!?]+/).filter((word) => word !== '' && word !== errorCode);
    outlined += Number(errorOutline !== '');
    expect(words.filter((word) => !allowed.has(word.toLowerCase()))).toEqual([]);
    expect(errorOutline.length).toBeLessThanOrEqual(160);
  };
  fc.assert(fc.property(anyMessage, fc.boolean(), holdsOnlyThose), PROPERTY);
  expect(outlined).toBeGreaterThan(PROPERTY.numRuns / 2);
});

test('what is quoted never changes an outline', () => {
  const quoted = fc.array(listed, { minLength: 1 }).map((words) => words.join(' '));
  const isUnchanged = (words, [open, close]) => {
    expect(outlineOf(`Cannot open ${open}${words}${close} for writing`)).toBe('Cannot open … for writing');
  };
  fc.assert(fc.property(quoted, fc.constantFrom('""', "''", '``', '“”', '«»'), isUnchanged), PROPERTY);
});

test('a long outline is cut after a word', () => {
  expect(outlineOf('invalid request '.repeat(40))).toMatch(/^(?:invalid |request ){19}…$/);
});

test('the vocabulary has no word that is also a common given name', () => {
  const names = 'will may mark max bill grant pat rob sue art chase miles drew jack frank hope grace faith june'.split(
    ' ',
  );
  expect(WORDS.filter((word) => names.includes(word.toLowerCase()))).toEqual([]);
});
