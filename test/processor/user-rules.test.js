import { InMemoryTransport, McpServer, ResourceTemplate } from '@modelcontextprotocol/server';
import { BasicTracerProvider } from '@opentelemetry/sdk-trace-base';
import * as full from 'mcp-spans';
import * as dimensional from 'mcp-spans/dimensional';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { Redaction } from '../../dist/privacy/redaction.js';
import { SpanRedactor } from '../../dist/processor/span-redactor.js';
import { markProvenance } from '../../dist/telemetry/span-writer.js';
import { startHost } from '../support/host.js';
import { newClient, text } from '../support/servers.js';

const ARGUMENTS = 'gen_ai.tool.call.arguments';
const RESULT = 'gen_ai.tool.call.result';
const [IDS, CODE, FIELDS, OUTLINE, REASON, STATUS, UNFLAGGED] =
  'record_ids error_code invalid_fields error_outline error_reason upstream_status unflagged_error'
    .split(' ')
    .map((name) => `mcp_spans.${name}`);

const FAULT = { code: 'chart_locked', status: 423, message: 'Record is locked: expired' };
const TOOLS = {
  chart: () => text(JSON.stringify({ patient_id: 'p_4471', visit_id: 'v_9', beds: 3 })),
  returns: () => ({ ...text(JSON.stringify({ error: FAULT })), isError: true }),
  reports: () => text(JSON.stringify({ ok: false, error: FAULT })),
  throws: () => {
    throw Object.assign(new Error(FAULT.message), FAULT);
  },
};

async function clientOf(server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = newClient(2);
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return client;
}

async function spansOf(hostOptions, calls) {
  const host = await startHost(hostOptions);
  const server = host.mcp.instrument(new McpServer({ name: 'ward', version: '1.0.0' }));
  const inputSchema = z.object({
    patient_id: z.string(),
    hiv_result: z.number().optional(),
    verdict: z.string().optional(),
  });
  for (const [name, run] of Object.entries(TOOLS)) server.registerTool(name, { inputSchema }, run);
  const client = await clientOf(server);
  for (const [name, args] of calls)
    await client.callTool({ name, arguments: { patient_id: 'p_4471', ...args } }).catch(() => {});
  return { spans: (await host.calls(calls.length)).map(({ attributes }) => attributes), bytes: await host.bytes() };
}

const FAILURES = [['returns'], ['reports'], ['throws']];
const BAD_INPUT = ['chart', { hiv_result: 'x' }];

test('without further rules, every derived attribute is there', async () => {
  const { spans } = await spansOf({ redacting: true }, [['chart'], BAD_INPUT, ...FAILURES]);
  expect(spans[0][IDS]).toEqual(['p_4471', 'v_9']);
  expect(spans[1]).toMatchObject({ [FIELDS]: ['hiv_result'], [OUTLINE]: expect.stringContaining('hiv_result') });
  for (const span of spans.slice(2)) {
    expect(span).toMatchObject({ [CODE]: 'chart_locked', [STATUS]: 423, [REASON]: expect.any(String) });
    expect(span[OUTLINE]).toMatch(/locked.*expired/);
  }
  expect(spans[3][UNFLAGGED]).toBe(true);
});

describe.each([
  ['the instrumentation', (redact) => ({ options: { redact } })],
  ['the processor', (redact) => ({ redacting: { redact } })],
])('rules given to %s', (_, given) => {
  test.each([{ fields: ['patient_id'] }, { patterns: [/p_\d+/] }, { allowFields: ['visit_id'] }])(
    'take an id out of the record ids: %o',
    async (redact) => {
      const { spans, bytes } = await spansOf(given(redact), [['chart']]);
      expect(spans[0][IDS]).toEqual(['v_9']);
      expect(bytes).not.toContain('p_4471');
    },
  );

  test.each([
    { fields: ['code'] },
    { fields: ['error', 'code'] },
    { patterns: [/chart_\w+/] },
    { allowFields: ['status'] },
  ])('take out the error code: %o', async (redact) => {
    const { spans, bytes } = await spansOf(given(redact), FAILURES);
    expect(spans.map((span) => span[CODE])).toEqual([undefined, undefined, undefined]);
    expect(bytes).not.toContain('chart_locked');
  });

  test.each([{ fields: ['status'] }, { patterns: [/^4\d\d$/] }, { allowFields: ['code'] }])(
    'take out the upstream status, and leave the code: %o',
    async (redact) => {
      for (const span of (await spansOf(given(redact), FAILURES)).spans) {
        expect([span[STATUS], span[CODE]]).toEqual([undefined, 'chart_locked']);
        expect(span[RESULT]).not.toContain('423');
      }
    },
  );

  test.each([{ fields: ['message'] }, { patterns: [/Record is .*/] }, { allowFields: ['status'] }])(
    'take the message out of the outline: %o',
    async (redact) => {
      const { spans, bytes } = await spansOf(given(redact), FAILURES);
      expect(spans.map((span) => span[STATUS])).toEqual([423, 423, 423]);
      expect(bytes).not.toContain('expired');
    },
  );

  test.each([{ fields: ['verdict'] }, { patterns: [/(?<=locked: )\w+/] }])(
    'take one word out of the outline, also if it repeats an argument: %o',
    async (redact) => {
      const { spans } = await spansOf(given(redact), [['throws', { verdict: 'expired' }]]);
      expect(spans[0][OUTLINE]).toMatch(/locked: …$/);
      expect(spans[0][REASON]).toBeDefined();
    },
  );

  test.each([{ fields: ['message'] }, { fields: ['status'] }, { fields: ['code'] }, { patterns: [/423/] }])(
    'take out a reason with its grounds: %o',
    async (redact) => {
      const { spans } = await spansOf(given(redact), FAILURES);
      expect(spans.map((span) => span[REASON])).toEqual([undefined, undefined, undefined]);
    },
  );

  test('take a field name that a pattern matches out of the invalid fields and the outline', async () => {
    const { spans, bytes } = await spansOf(given({ patterns: [/hiv/] }), [BAD_INPUT]);
    expect(spans[0]).toMatchObject({ 'mcp_spans.outcome': 'invalid_arguments', [REASON]: 'invalid_input' });
    expect(bytes).not.toContain('hiv');
  });

  test('leave alone what they do not touch', async () => {
    const calls = [['chart'], BAD_INPUT, ...FAILURES];
    const derived = ({ spans }) =>
      spans.map((span) => [IDS, CODE, FIELDS, OUTLINE, REASON, STATUS].map((key) => span[key]));
    const redact = { fields: ['shoe_size'], patterns: [/EMP-\d+/], tools: { other: 'both' } };
    expect(derived(await spansOf(given(redact), calls))).toEqual(derived(await spansOf({}, calls)));
  });

  test('strict mode keeps the shape, the outcome, the reason and the names of invalid fields', async () => {
    const { spans } = await spansOf(given({ allowFields: ['beds'] }), [['chart'], BAD_INPUT, ['throws']]);
    expect(JSON.parse(JSON.parse(spans[0][RESULT]).content[0].text)).toEqual({
      patient_id: '[redacted]',
      visit_id: '[redacted]',
      beds: 3,
    });
    expect(spans[1][FIELDS]).toEqual(['hiv_result']);
    expect(spans[2]).toMatchObject({ 'mcp_spans.outcome': 'crashed', [REASON]: expect.any(String) });
    expect(spans[2][OUTLINE]).toBeUndefined();
  });

  test('tools: a withheld result leaves nothing that was read from it', async () => {
    const tools = Object.fromEntries(Object.keys(TOOLS).map((name) => [name, 'result']));
    const { spans } = await spansOf(given({ tools }), [['chart'], BAD_INPUT, ...FAILURES]);
    for (const span of spans) {
      expect([RESULT, CODE, FIELDS, OUTLINE, REASON, STATUS, UNFLAGGED].filter((key) => key in span)).toEqual([]);
      expect(span).toMatchObject({ [ARGUMENTS]: expect.stringContaining('p_4471'), [IDS]: ['p_4471'] });
    }
  });

  test('tools: a name counts in any style, and a call to an unknown tool may be a misspelt one', async () => {
    const { spans, bytes } = await spansOf(given({ tools: { 'Cha-rt': 'both' } }), [['chart'], ['chrat']]);
    expect(spans[1]['mcp_spans.outcome']).toBe('unknown_tool');
    expect(bytes).not.toContain('p_4471');
  });

  test('tools: withheld arguments leave no ids, and other tools keep theirs', async () => {
    const redact = { tools: { throws: 'arguments', chart: 'both' } };
    const { spans } = await spansOf(given(redact), [['throws'], ['chart'], ['returns']]);
    expect(spans.map((span) => [ARGUMENTS, RESULT, IDS].filter((key) => key in span))).toEqual([
      [RESULT],
      [],
      [ARGUMENTS, RESULT, IDS],
    ]);
  });
});

test('the dimensional processor strips the outline and leaves the reason', async () => {
  const entry = { ...full, RedactingSpanProcessor: dimensional.RedactingSpanProcessor };
  const { spans } = await spansOf({ entry, redacting: true }, [['throws']]);
  expect(spans[0]).toMatchObject({
    [CODE]: 'chart_locked',
    [STATUS]: 423,
    'code.file.path': expect.stringMatching(/\.js$/),
  });
  expect([OUTLINE, RESULT, IDS].filter((key) => key in spans[0])).toEqual([]);
});

test('our spans are still ours to a second processor', async () => {
  class Twice extends full.RedactingSpanProcessor {
    constructor(next) {
      super(new full.RedactingSpanProcessor(next, { redact: { fields: ['code'] } }), {
        redact: { fields: ['patient_id'] },
      });
    }
  }
  const { spans, bytes } = await spansOf({ entry: { ...full, RedactingSpanProcessor: Twice }, redacting: true }, [
    ['throws'],
  ]);
  expect(spans[0]).toMatchObject({ [OUTLINE]: expect.stringContaining('expired'), [STATUS]: 423 });
  expect(bytes).not.toMatch(/p_4471|chart_locked/);
});

test("a processor's own rules leave the spans of other methods as they are", async () => {
  const spansUnder = async (redacting) => {
    const host = await startHost({ options: { methods: 'all' }, redacting });
    const server = host.mcp.instrument(new McpServer({ name: 'ward', version: '12.4.1.7-beta' }));
    const template = new ResourceTemplate('ward://users/{name}/charts/{id}', { list: undefined });
    server.registerResource('chart', template, {}, TOOLS.throws);
    server.registerPrompt('weekly_review', {}, () => ({ messages: [] }));
    const client = await clientOf(server);
    await client.getPrompt({ name: 'weekly_review' });
    for (const uri of ['ward://users/a/charts/1', 'other://b']) await client.readResource({ uri }).catch(() => {});
    return (await host.spans()).map(({ name, status, attributes }) => ({
      name,
      status,
      attributes: { ...attributes, 'mcp.session.id': 'any' },
    }));
  };
  const spans = await spansUnder({ redact: { fields: ['shoe_size'], patterns: [/EMP-\d+/] } });
  expect(spans).toEqual(await spansUnder(undefined));
  expect(spans.at(-2)).toMatchObject({
    status: { message: 'error' },
    attributes: { 'mcp.resource.uri': 'ward://users/{name}/charts/{id}', [REASON]: 'conflict' },
  });
});

test('a pattern for fields does not take our attributes for fields, if both have the same rules', () => {
  const rules = Redaction.from({ fields: [/name/] });
  const span = new BasicTracerProvider().getTracer('mcp-spans').startSpan('tools/call chart');
  span.setAttributes({ 'gen_ai.tool.name': 'chart', 'app.ward_name': 'w_1' }).end();
  markProvenance(span, { record: { tool: 'chart' }, rules });
  expect(new SpanRedactor(rules).redact(span).attributes).toEqual({
    'gen_ai.tool.name': 'chart',
    'app.ward_name': '[redacted]',
  });
});

describe("another tracer's span", () => {
  async function exported(redact, attributes) {
    const host = await startHost({ redacting: { redact } });
    host.tracer.startSpan('work', { attributes }).addEvent('step', attributes).end();
    return { attributes: (await host.spans())[0].attributes, bytes: await host.bytes() };
  }

  test('cannot pass prose as an outline', async () => {
    expect((await exported(undefined, { [OUTLINE]: 'not found' })).attributes).toEqual({});
  });

  test('loses derived attributes whose source is not known', async () => {
    const derived = { [IDS]: ['p_4471'], [CODE]: 'chart_locked', [STATUS]: 423 };
    expect((await exported(undefined, derived)).attributes).toEqual(derived);
    expect((await exported({ fields: ['patient_id'] }, derived)).attributes).toEqual({});
  });

  test.each([
    ['arguments', ['output.value']],
    ['result', [ARGUMENTS, 'mcp.request.argument.bed']],
    ['both', []],
  ])('loses the %s of a withheld tool', async (body, left) => {
    const bodies = { [ARGUMENTS]: '{"bed":"b_1"}', 'mcp.request.argument.bed': 'b_1', 'output.value': 'b_2' };
    const { attributes } = await exported({ tools: { chart: body } }, { 'gen_ai.tool.name': 'chart', ...bodies });
    expect(Object.keys(attributes)).toEqual(['gen_ai.tool.name', ...left]);
  });

  test('keeps in strict mode only what is listed or describes software', async () => {
    const kept = {
      'http.request.method': 'GET',
      'http.response.status_code': 200,
      'http.route': '/beds/:id',
      'app.beds': 3,
    };
    const gone = {
      'app.ward': 'w_77',
      'app.bed': 7701,
      'url.full': 'https://h.example/w_77',
      'db.query.text': 'SELECT 77',
    };
    const { attributes, bytes } = await exported({ allowFields: ['beds'] }, { ...kept, ...gone });
    expect(attributes).toEqual({ ...kept, ...Object.fromEntries(Object.keys(gone).map((key) => [key, '[redacted]'])) });
    expect(bytes).not.toContain('w_77');
  });
});
