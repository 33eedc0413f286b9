import { hash } from 'node:crypto';

export const T0 = Date.UTC(2026, 2, 1, 9);

let serial = 0;
const hex = (text, length) => hash('sha256', text).slice(0, length);
const nanoseconds = (ms) => String(BigInt(Math.round(ms * 1000)) * 1000n);

function anyValue(value) {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  if (typeof value === 'number') return { intValue: value };
  return typeof value === 'boolean' ? { boolValue: value } : { stringValue: value };
}

function keyValues(attributes) {
  const present = Object.keys(attributes).filter((key) => attributes[key] !== undefined && attributes[key] !== null);
  return present.map((key) => ({ key, value: anyValue(attributes[key]) }));
}

/** An OTLP JSON span that starts `at` ms after T0 and lasts `ms`. */
export function span({ name = 'GET /', kind = 2, at = 0, ms = 10, trace, parent, attributes = {} } = {}) {
  serial += 1;
  return {
    traceId: hex(trace ?? `trace ${serial}`, 32),
    spanId: hex(`span ${serial}`, 16),
    parentSpanId: parent,
    name,
    kind,
    startTimeUnixNano: nanoseconds(T0 + at),
    endTimeUnixNano: nanoseconds(T0 + at + ms),
    attributes: keyValues(attributes),
  };
}

/** The server span of a request. `with` has attributes that start with `mcp_spans.`, and null leaves one out. */
export function request(method, options = {}) {
  const { outcome = 'ok', session = `s_${serial}` } = options;
  const ours = Object.entries(options.with ?? {}).map(([key, value]) => [`mcp_spans.${key}`, value]);
  const attributes = { 'mcp.method.name': method, 'mcp.session.id': session, 'mcp_spans.outcome': outcome };
  return span({
    name: method,
    ...options,
    attributes: { ...attributes, ...Object.fromEntries(ours), ...options.attributes },
  });
}

/** A call's server span, in a session of its own unless one is named. */
export function call(options = {}) {
  const { tool = 'search', args = 'same', bytes = 100, outcome = 'ok' } = options;
  return request('tools/call', {
    ...options,
    name: tool === '(unknown)' ? 'tools/call' : `tools/call ${tool}`,
    with: {
      args_hash: args && hex(args, 12),
      response_bytes: bytes,
      is_empty: outcome === 'ok' ? false : null,
      ...options.with,
    },
    attributes: { 'gen_ai.tool.name': tool, ...options.attributes },
  });
}

/** Options for a call whose span has these arguments. */
export function sending(args, options = {}) {
  const json = JSON.stringify(args);
  return { args: json, ...options, attributes: { 'gen_ai.tool.call.arguments': json, ...options.attributes } };
}

export function taskEnd(task_id, options = {}) {
  return request('tasks/result', { session: 's', ...options, with: { task_id, ...options.with } });
}

/** `count` calls a second apart. `options` may be a function of the call's index. */
export function calls(count, options = {}) {
  return Array.from({ length: count }, (_, index) =>
    call({ at: index * 1000, ...(typeof options === 'function' ? options(index) : options) }),
  );
}

export function listing(schemaBytes, { server, version, hashes, session, ...options } = {}) {
  const attributes = {
    'mcp_spans.server.name': server,
    'mcp_spans.server.version': version,
    'mcp.method.name': 'tools/list',
    'mcp_spans.tool_names': Object.keys(schemaBytes),
    'mcp_spans.tool_schema_bytes': Object.values(schemaBytes),
    'mcp_spans.tool_definition_hashes': hashes,
    'mcp.session.id': session,
  };
  return span({ name: 'tools/list', attributes, ...options });
}

export function exportRequest(spans, service = 'shop', more = {}) {
  const resource = { attributes: keyValues({ 'service.name': service, ...more }) };
  return { resourceSpans: [{ resource, scopeSpans: [{ scope: { name: 'mcp-spans' }, spans }] }] };
}

export const line = (spans, service, more) => `${JSON.stringify(exportRequest(spans, service, more))}\n`;

/** Numbers between 0 and 1, the same for the same seed. */
export function seededRandom(seed) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}
