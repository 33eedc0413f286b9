// Replies as each SDK words them, judged by the wire and the tool's listed schema alone.
import { describe, expect, test } from 'vitest';
import { SDK_WORDING } from '../../dist/answers/wording/sdks.js';
import { failure, read } from './read.js';
import { SDK_ROWS } from './rows.js';
import { served } from './served.js';

const guest = { type: 'object', properties: { age: { type: 'integer' } }, required: ['age'] };
const inputSchema = {
  title: 'bookArguments',
  properties: { room: { type: 'string' }, nights: { type: 'integer' }, guests: { items: { $ref: '#/$defs/Guest' } } },
  $defs: { Guest: guest },
};
const rpc = (code, message) => ({ error: { code, message } });
const pydantic = (model, ...paths) =>
  `${paths.length} validation error${paths.length > 1 ? 's' : ''} for ${model}\n${paths
    .map((path) => `${path}\n  Field required [type=missing, input_value={'x': 'look at room'}, input_type=dict]`)
    .join('\n')}`;
const zodIssues = (...paths) =>
  JSON.stringify(
    paths.map((path) => ({ code: 'invalid_type', path, message: 'Required' })),
    null,
    2,
  );
const GO = 'validating "arguments": validating root: ';
const JAVA = 'Tool (book) input validation failed: Validation failed: JSON schema validation errors: ';

/** A list stands for `invalid_arguments` with those fields. */
const CASES = {
  'TypeScript SDK': [
    ['### Error\nTool "look" not found', 'unknown_tool'],
    ['### Error\nInvalid arguments for tool "book":\n✖ Invalid input: expected string\n  → at room', ['room']],
    [rpc(-32603, zodIssues(['room'], ['guests', 0, 'age'])), ['room', 'guests.age']],
    [rpc(-32603, zodIssues(['room'], ['price'])), 'crashed'],
  ],
  'Python SDK': [
    ['Unknown tool: look', 'unknown_tool'],
    [`Error executing tool book: ${pydantic('bookArguments', 'room', 'guests.0.age')}`, ['room', 'guests.age']],
    [`Error executing tool book: ${pydantic('Guest', 'age')}`, 'crashed'],
    [`Error executing tool book: ${pydantic('ShellArguments', 'room')}`, 'crashed'],
    ["Input validation error: 'room' is a required property", ['room']],
    ["Input validation error: 7 is not of type 'string'", ['room']],
    ["Input validation error: 'ten' is not of type 'integer'", []],
    ['Error executing tool book', 'crashed'],
    ['Error executing tool book: The hotel is full', 'tool_error'],
    ["Error executing tool book: 'NoneType' object is not subscriptable", 'crashed'],
  ],
  fastmcp: [
    ["Unknown tool: 'look'", 'unknown_tool'],
    [pydantic('call[book]', 'nights', 'pets'), ['nights']],
    ["Error calling tool 'book'", 'crashed'],
    [`Error calling tool 'book': ${pydantic('Guest', 'age')}`, 'crashed'],
    ['The hotel is full', 'tool_error'],
  ],
  'Go SDK': [
    [rpc(-32602, 'unknown tool "look"'), 'unknown_tool'],
    [`${GO}required: missing properties: ["room" "nights"]`, ['room', 'nights']],
    [`${GO}validating /properties/guests: validating /properties/guests/items/properties/age: type: x`, ['guests.age']],
    [
      `${GO}validating /properties/guests: validating /properties/guests/items: required: missing properties: ["age"]`,
      ['guests.age'],
    ],
    [`${GO}unexpected additional properties ["pets"]`, []],
    [rpc(-32603, 'validating tool output: validating root: required'), 'crashed'],
  ],
  'mcp-go': [
    [rpc(-32602, "tool 'look' not found: tool not found"), 'unknown_tool'],
    ['required argument "room" not found', ['room']],
    ['argument "nights" is not an int', ['nights']],
    [
      'failed to bind arguments: json: cannot unmarshal string into Go struct field Stay.guests.age of type int',
      ['guests.age'],
    ],
    ["input schema validation failed: <root>: missing properties 'room', 'nights'", ['room', 'nights']],
    ['input schema validation failed: /guests/1/age: got string, want integer', ['guests.age']],
    ['output schema validation failed: /room: got number, want string', 'crashed'],
    [rpc(-32603, 'The hotel is full'), 'crashed'],
  ],
  'Rust SDK': [
    [rpc(-32602, 'tool not found'), 'unknown_tool'],
    ['failed to deserialize parameters: missing field `room`', ['room']],
    ['failed to deserialize parameters: missing field `age`', ['guests.age']],
    [rpc(-32602, 'failed to deserialize parameters: invalid type: string "room", expected u32'), []],
  ],
  'Java SDK': [
    [rpc(-32602, 'Unknown tool: invalid_tool_name'), 'unknown_tool'],
    [
      `${JAVA}[: required property 'room' not found, /guests/0/age: string found, integer expected]`,
      ['room', 'guests.age'],
    ],
    [`${JAVA}[$.nights: string found, integer expected]`, ['nights']],
    ['Tool (book) output validation failed: Validation failed', 'crashed'],
    [rpc(-32603, 'The hotel is full'), 'crashed'],
  ],
  'C# SDK': [
    [rpc(-32602, "Unknown tool: 'look'"), 'unknown_tool'],
    ["An error occurred invoking 'book'.", 'crashed'],
    ["An error occurred invoking 'book': The hotel is full", 'tool_error'],
  ],
};

const serverInfo = { 'io.modelcontextprotocol/serverInfo': { name: 'hotel', version: '1' } };
const PROTOCOLS = { '2025-11-25': {}, '2026-07-28': { resultType: 'complete', _meta: serverInfo } };

describe.each(Object.keys(PROTOCOLS))('on protocol %s', (protocol) => {
  test.each(Object.keys(CASES))('the outcomes and failing fields of the %s', (sdk) => {
    const judged = CASES[sdk].map(([reply, expected]) => {
      // With no listing seen, only the wording can tell that a tool is unknown.
      const evidence = expected === 'unknown_tool' ? { toolExists: undefined } : { inputSchema };
      const { outcome, invalidFields = [] } = read(reply.error ? reply : failure(reply, PROTOCOLS[protocol]), evidence);
      return [reply, outcome === 'invalid_arguments' ? invalidFields : outcome];
    });
    expect(judged).toEqual(CASES[sdk]);
  });

  test.each([[[]], [null], ['']])("Python's wrapped %j is empty", (result) => {
    const reply = { result: { content: [], structuredContent: { result }, ...PROTOCOLS[protocol] } };
    expect(read(reply)).toMatchObject({ outcome: 'ok', isEmpty: true });
  });
});

test("a tool that returns another SDK's error has not crashed", () => {
  const evidence = { toolRan: true, returnedError: true };
  expect(read(failure("Error calling tool 'book'"), evidence).outcome).toBe('tool_error');
});

describe('the rows of SDK wording', () => {
  const OUTCOME = { unknownTool: 'unknown_tool', crash: 'crashed', badOutput: 'crashed' };
  const cases = SDK_ROWS.flatMap((row) =>
    row.examples.map((example) => {
      const [message, fields] = example.split(' => ');
      return { row, message, fields: fields?.split(' ') };
    }),
  );
  const patternsOf = ({ sdk, verdict }) => SDK_WORDING[sdk][verdict];
  // An untitled schema leaves it to the wording which model failed.
  const schema = { ...inputSchema, type: 'object', title: undefined };

  test('each has an example', () => {
    const written = Object.values(SDK_WORDING).flatMap((forms) => Object.values(forms).flat());
    expect(SDK_ROWS).toHaveLength(written.length);
  });

  test.each([true, false])("each example gets its row's verdict from a server (listing: %s)", async (listing) => {
    const chosen = cases.filter(({ row }) => listing !== (row.verdict === 'unknownTool'));
    const calls = chosen.map(({ message }) => ({ name: 'book', inputSchema: schema, result: failure(message).result }));
    const spans = await served(calls, { listing });
    chosen.forEach(({ row, message, fields }, index) => {
      const { outcome, invalid_fields, error_reason } = spans[index];
      if (row.verdict === 'wrapper') expect(spans[index].error_code, message).toBe('not_found');
      else expect([outcome, invalid_fields], message).toEqual([OUTCOME[row.verdict] ?? 'invalid_arguments', fields]);
      if (row.verdict === 'badOutput') expect(error_reason, message).toBe('bug');
    });
  });

  test('none is needless or hidden by another', () => {
    const judged = (row) =>
      cases
        .filter((each) => each.row === row)
        .map(({ message }) => read(failure(message), { toolExists: undefined, inputSchema: schema }));
    const needless = SDK_ROWS.filter((row) => {
      const index = SDK_ROWS.filter((other) => patternsOf(other) === patternsOf(row)).indexOf(row);
      const before = JSON.stringify(judged(row));
      const [pattern] = patternsOf(row).splice(index, 1);
      const after = JSON.stringify(judged(row));
      patternsOf(row).splice(index, 0, pattern);
      return before === after;
    });
    expect(needless.map(({ phrase }) => phrase)).toEqual([]);
  });
});
