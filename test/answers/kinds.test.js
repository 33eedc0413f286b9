// The shapes that real servers answer in, each from a server's reply to the exported span.
import { runInNewContext } from 'node:vm';
import * as full from 'mcp-spans';
import * as dimensional from 'mcp-spans/dimensional';
import { describe, expect, test } from 'vitest';
import { readThrown, text } from './read.js';
import { served, verdictOf } from './served.js';

const json = (value) => text(JSON.stringify(value));
const error = (message) => text(message, { isError: true });
/** As Python's SDK sends what a function with a declared return type gives. */
const wrapped = (message, result) => text(message, { structuredContent: { result } });
const TRACEBACK = 'Traceback (most recent call last):\n  File "job.py", line 2, in <module>\n    rows[0]\nKeyError: 0';

/** Each case is what is expected, a tool's name, its result, and perhaps more of the call. */
async function expectEach(cases, verdictIn, options) {
  const spans = await served(
    cases.map(([, name, result, more]) => ({ name, result, ...more })),
    options,
  );
  const shown = (verdict, [, name, { content }]) => [name, content[0]?.text, verdict];
  expect(cases.map((each, index) => shown(verdictIn(spans[index]), each))).toEqual(
    cases.map((each) => shown(each[0], each)),
  );
}
const withReason = (span) => [verdictOf(span), span.error_reason].filter(Boolean).join(': ');

describe('a failure without isError', () => {
  test('is seen whatever structured content comes with it', () => {
    const message = 'Error: relation "kites" does not exist';
    return expectEach(
      [
        ['failed: not_found', 'execute_sql', wrapped(message, [{ type: 'text', text: message, annotations: null }])],
        ['failed: not_found', 'execute_sql', wrapped(message, message)],
        ['failed: not_found', 'execute_sql', wrapped(message, [])],
        ['failed: not_found', 'list_kites', text(message, { structuredContent: { kites: [], page: 1 } })],
        ['empty', 'list_kites', wrapped('[]', [{ type: 'text', text: '[]' }])],
        ['neither', 'read_file', text(message, { structuredContent: { content: message, size: 38 } })],
      ],
      withReason,
    );
  });

  test('is seen one level down, but not in a record', () =>
    expectEach(
      [
        ['failed: invalid_input', 'act', json({ step: 2, outcome: { error: 'Gateway error (HTTP 400)' } })],
        ['failed: not_found', 'act', json({ success: true, data: { error: 'No such kite' } })],
        ['failed: conflict', 'edit', json({ '/a': { result: 'error', reason: 'Hash mismatch', hash: null } })],
        ['failed: not_found', 'add', json({ status: 'error', message: 'Deck not found', data: { slides: 0 } })],
        ['failed: not_found', 'get_page', json({ title: 'Kites', error: 'Page does not exist' })],
        ['failed', 'create_payment', json({ id: 'p1', status: 'failed', message: 'Declined' })],
        ['neither', 'get_payment', json({ id: 'p1', status: 'failed', message: 'Declined' })],
        ['neither', 'act', json({ payment: { status: 'failed', message: 'Declined' } })],
        ['neither', 'act', json({ id: 4, result: { error: 'Disk full' } })],
        ['neither', 'act', json({ a: { error: 'No such kite' }, b: { price: 3 } })],
        ['neither', 'lint', json({ 'a.py': { errors: ['Line too long'] } })],
        ['neither', 'act', json({ result: 'done', error: null })],
        [
          'neither',
          'think',
          text('The order cannot be cancelled.'),
          { args: { thought: 'The order cannot be cancelled.' } },
        ],
      ],
      withReason,
    ));

  test('is seen in a list of which every item failed', () => {
    const [bad, good] = [{ id: 1, success: false, error: 'File not found' }, { success: true }];
    const blocks = { content: [bad, bad].flatMap((item) => json(item).content) };
    return expectEach(
      [
        ['failed: not_found', 'read_files', json([bad, bad])],
        ['failed: not_found', 'read_files', json({ results: [bad, bad] })],
        ['failed: not_found', 'read_files', blocks],
        ['failed: not_found', 'copy_files', json({ copies: [bad], asked: 1 })],
        ['neither', 'read_files', json([bad, good])],
        ['neither', 'list_logins', json([{ success: false }])],
        ['neither', 'query', json([bad]), { args: { sql: 'SELECT * FROM logins' } }],
      ],
      withReason,
    );
  });

  test("is seen in a command's exit code, if the command complained", () =>
    expectEach(
      [
        ['failed: not_found', 'bash', text('Exit code: 127\n/bin/sh: 1: kite: not found')],
        ['failed: not_found', 'act', text('STDOUT:\nhello\nSTDERR:\nzsh: command not found: kite\n[exit 127]')],
        ['failed: not_found', 'act', json({ success: true, output: 'sh: kite: command not found', exitCode: 127 })],
        ['failed: invalid_input', 'run_python', text(`hello\n${TRACEBACK}\nDone with return code: 1`)],
        ['failed: invalid_input', 'run_python', text(`Output:\n${TRACEBACK}`)],
        ['neither', 'bash', text('Done with return code: 1')],
        ['neither', 'bash', text('Log\nError: no such file\nIt ended with exit code 2\nExit code: 0')],
        ['neither', 'bash', text('..F\nAssertionError: 1 != 2\n1 failed, 8 passed\nExit code: 1')],
        ['neither', 'bash', json({ stdout: 'Error: not here', exit_code: 0 })],
        ['neither', 'get_job_log', text(`Step 3\n${TRACEBACK}\nProcess completed with exit code 1.`)],
      ],
      withReason,
    ));

  test('is not what a command printed, or a row that a statement found', () => {
    const [shell, sql] = [(command) => ({ args: { command } }), (query) => ({ args: { query } })];
    return expectEach(
      [
        ['neither', 'bash', text('Unable to fly today.\nExit code: 0'), shell('./forecast')],
        ['neither', 'bash', text('Error: the string snapped'), shell('grep Error kite.log')],
        ['neither', 'bash', json({ errors: { size: 'Pick a size' } }), shell('cat messages.json')],
        ['failed', 'bash', text('cat: kites: No such file or directory'), shell('cat kites')],
        ['failed', 'bash', text('Error: /etc/kites is outside the sandbox'), shell('cat /etc/kites')],
        ['failed', 'bash', text('Error: Command timed out'), shell('tail -f kite.log')],
        ['failed', 'bash', text('Error: the string snapped'), shell('./fly')],
        ['failed', 'bash', text("sort: odd option 'z'\nExit code: 2"), shell('ls | sort -z')],
        ['neither', 'bash', text('kite.py: odd spacing\nExit code: 1'), shell('lint kite.py')],
        ['neither', 'query', json([{ error: 'Disk full' }]), sql('SELECT error FROM flights')],
        ['neither', 'query', json([{ kite: 'red', error: 'Disk full' }]), sql('SELECT * FROM flights')],
        ['failed', 'query', json([{ error: 'Disk full' }]), sql('SELECT * FROM flights')],
      ],
      verdictOf,
    );
  });

  test("is seen in a service's error body, but not in a record, a check or a partial success", () =>
    expectEach(
      [
        ['failed', 'act', json({ name: 'KiteLockedError', details: 'You are not allowed to fly it' })],
        ['failed', 'act', json({ id: 'not_found', message: 'That kite is not here.' })],
        ['failed', 'act', json({ code: 'KITE_ERROR', message: 'Too windy', kite: 'red' })],
        ['failed', 'act', json({ status: 403, title: 'Access is denied' })],
        ['failed', 'act', json({ errors: 'Invalid API key' })],
        ['failed', 'act', json({ fault: { errors: [{ description: 'Too windy' }] } })],
        ['failed', 'act', json({ error: { details: { kite: 'red' }, message: 'Too windy' } })],
        ['neither', 'act', json({ url: 'https://example.com', status: 404, title: 'Not found' })],
        ['neither', 'act', json({ valid: false, error: 'The string is too short' })],
        ['neither', 'act', json({ flown: ['red'], errors: ['Blue has no string'] })],
        ['neither', 'act', json({ kite: 'red', pilot: 'u7', field: 'north', wind: 4, error: 'It fell' })],
        ['failed', 'get_kite', json({ status: 'error', message: 'Too windy', a: 1, b: 2, c: 3, d: 4 })],
        ['failed', 'get_kite', json({ status: 'error', errors: ['Too windy'], kites: ['red'] })],
        ['neither', 'get_kite', json({ error: [], result: { size: 2 } })],
      ],
      verdictOf,
    ));

  test('is not a passage of a document', () =>
    expectEach(
      [
        ['neither', 'add_page', text('The following options are not supported in browsers:')],
        ['failed', 'act', text('Invalid API key. Get one [here](https://example.com).')],
        ['neither', 'act', text('A schema is required for that, see [the guide](https://example.com).')],
        ['failed', 'act', text('Error: a schema is required, see [the guide](https://example.com).')],
      ],
      verdictOf,
    ));

  test("is seen in a browser's result, but not in its console", () =>
    expectEach(
      [
        [
          'failed: timeout',
          'browser_click',
          text('### Result\nError: Timeout 5000ms exceeded.\n\n### Console\nERROR x'),
        ],
        ['neither', 'browser_console', text('### Result\n[ERROR] Failed to load resource')],
        ['failed', 'fetch', text('Contents of https://example.com/:\n<error>Could not simplify it</error>')],
      ],
      withReason,
    ));
});

describe('an answer with nothing in it', () => {
  const sql = (statement) => ({ args: { sql: statement } });

  test("is empty unless the tool's name says that it writes", () =>
    expectEach(
      [
        ['neither', 'send_message', text('None')],
        ['neither', 'think', text('')],
        ['neither', 'slack-addReaction', text('{}')],
        ['neither', 'add_to_list', text('[]')],
        ['neither', 'frobnicate', text('null'), { args: { id: 4 } }],
        ['empty', 'invoices', text('[]'), { args: { year: 2026 } }],
        ['empty', 'get_post', text('None'), { args: { id: 4 } }],
        ['empty', 'API-post-search', json({ results: [] })],
        ['empty', 'grep', json({ matches: {} })],
        ['empty', 'get_prices', json({ prices: {} })],
        ['empty', 'get_prices', text("{'prices': {}, 'range': (0, 0), 'total': 0}")],
        ['neither', 'get_kite', json({ colour: 'red', attributes: {} })],
        ['empty', 'reset_filters', text('[]'), { annotations: { readOnlyHint: true } }],
      ],
      verdictOf,
    ));

  test("is empty unless the statement's verb says that it writes", () => {
    const writes = { annotations: { readOnlyHint: false } };
    return expectEach(
      [
        ['neither', 'query', json({ rows: [], rowCount: 1 })],
        ['neither', 'query', json({ rows: [], rowCount: 0 }), sql('update kites set size = 2')],
        ['neither', 'query', text('No results'), sql('-- tidy\nCREATE INDEX ON kites (size)')],
        ['neither', 'query', text('[]'), sql('WITH old AS (SELECT 1) DELETE FROM kites')],
        ['neither', 'query', text('[]'), sql('SELECT 1; DROP TABLE kites')],
        ['empty', 'query', text('[]'), sql("SELECT replace(name, 'a', '; drop it') FROM kites FOR UPDATE")],
        ['empty', 'search_docs', text('[]'), { args: { query: 'delete from a list' } }],
        ['empty', 'recall', text('[]'), { args: { query: 'call notes' } }],
        ['empty', 'execute_sql', text('[]'), { ...sql('SELECT * FROM kites'), ...writes }],
        ['neither', 'execute_sql', text('[]'), writes],
        ['neither', 'shell', text(''), { args: { command: 'mkdir kites' } }],
        ['empty', 'shell', text(''), { args: { command: 'grep -r kite .' } }],
      ],
      verdictOf,
    );
  });
});

describe('the reason', () => {
  const inputSchema = { type: 'object', properties: { room: {}, nights: {} }, required: ['room'] };
  const call = (args) => ({ inputSchema, args });
  const withFields = (span) => [span.error_reason, ...(span.invalid_fields ?? [])].join(' ');

  test("is bug only for the server's own code", () =>
    expectEach(
      [
        ['invalid_input room', 'book', error("run() missing 1 required positional argument: 'room'"), call({})],
        ['invalid_input pets', 'book', error("run() got an unexpected keyword argument 'pets'"), call({ pets: 1 })],
        ['invalid_input room', 'book', error("Error executing tool book: 'room'"), call({})],
        ['not_found', 'book', error("Error executing tool book: 'attic'"), call({ room: 'attic' })],
        ['bug', 'book', error("Error executing tool book: 'price'"), call({ room: 'attic' })],
        ['bug', 'book', error("save() missing 1 required positional argument: 'db'"), call({})],
        ['bug', 'book', error("save() missing 1 required positional argument: 'room'"), call({ room: 'attic' })],
        ['bug', 'book', error("connect() got an unexpected keyword argument 'proxies'"), call({})],
        ['invalid_input', 'get_user', error("GetUser.invoke() missing 1 required positional argument: 'id'")],
        ['invalid_input', 'act', error('ReferenceError: a is not defined\n    at eval (eval at run (:1:1))')],
        ['bug', 'act', error('ReferenceError: a is not defined\n    at eval (webpack-internal:///./a.js:1:1)')],
        ['invalid_input', 'act', error("name 'a' is not defined"), { args: { code: 'print(a)' } }],
        ['bug', 'act', error("name 'a' is not defined"), { args: { code: 'NO' } }],
        ['invalid_input', 'filter_rows', error("name 'age' is not defined"), { args: { where: 'age > 3' } }],
        ['bug', 'find_rows', error("name 'age' is not defined"), { args: { column: 'age' } }],
        ['not_found', 'book', error("Error during booking: 'attic'"), call({ room: ['attic'] })],
        ['not_found', 'book', error("Error executing tool book: 'That room does not exist.'"), call({})],
        ['bug', 'save_snippet', error("name 'a' is not defined"), { args: { code: 'print(a)' } }],
        ['invalid_input', 'query', error('misuse of aggregate function in this place'), { args: { sql: 'SELECT 1' } }],
        ['', 'query', error('Query failed'), { args: { sql: 'SELECT 1' } }],
      ],
      withFields,
    ));

  test("of a throw is bug in the server's code, and invalid_input in the caller's script", () => {
    const script = { name: 'run_script', args: { code: 'null.size' } };
    const thrownBy = (run) =>
      Promise.resolve()
        .then(run)
        .catch((thrown) => readThrown(thrown, script).errorReason);
    return expect(
      Promise.all([thrownBy(() => runInNewContext('null.size')), thrownBy(() => script.a.b)]),
    ).resolves.toEqual(['invalid_input', 'bug']);
  });

  test('of a refusal by a rule of the business, or by policy', () =>
    expectEach(
      [
        ['invalid_input', 'pay', error('The shares do not add up: 60 and 30')],
        ['invalid_input', 'pay', error('A voucher cannot be used for shipping')],
        ['bad_state', 'cancel', error('The parcel was already shipped')],
        ['bad_state', 'cancel', error('A non-pending parcel cannot be recalled')],
        ['bad_state', 'pay', error('Not enough points on this card')],
        ['bad_state', 'book', error('Room 4 is not available on 2026-05-01')],
        ['conflict', 'invite', error('Ola is already in this team')],
        ['permission_denied', 'pay', error('Rejected under the travel policy')],
        ['permission_denied', 'pay', error('Payments over 900 need approval')],
      ],
      withFields,
    ));

  const REJECTIONS = [
    ['invalid_input room', 'book', text('Invalid arguments for book: room: must be text'), call({ room: 1 })],
    ['invalid_input room', 'book', json({ error: 'Invalid arguments for book: room: required' }), call({})],
    [
      'invalid_input nights',
      'book',
      error('Error executing tool book: MCP error -32602: Invalid params: nights: no'),
      call({}),
    ],
    ['invalid_input nights', 'book', error('Validation failed: nights: too few'), call({})],
    [
      'invalid_input room',
      'book',
      error('ValueError: 1 validation error for A stay\nroom\n  Field required'),
      call({}),
    ],
    ['invalid_input room', 'book', error('{"room":["Pick a room that we have."],"Ola":["Not you."]}'), call({})],
  ];
  const UNKNOWN_FIELD = ['book', error('Invalid arguments for book: pets: unknown field'), call({ room: 1, pets: 2 })];

  test("of a rejection in the server's own words names its fields", () =>
    expectEach([...REJECTIONS, ['invalid_input pets', ...UNKNOWN_FIELD]], withFields));

  test.each([
    ['without bodies', { entry: dimensional }],
    ["under the user's pattern", { options: { redact: { patterns: [/pets/] } } }],
    [
      'behind the dimensional processor',
      { entry: { ...full, RedactingSpanProcessor: dimensional.RedactingSpanProcessor }, redacting: true },
    ],
  ])('names no field that the schema lacks %s', (_, host) =>
    expectEach([...REJECTIONS, ['invalid_input', ...UNKNOWN_FIELD]], withFields, host),
  );
});
