import { context } from '@opentelemetry/api';
import { fieldsOf, type Fields } from '../../methods/fields.js';
import type { CallRecord } from '../../methods/record.js';
import { addSender, metaOf } from '../../methods/request.js';
import { declaredName, toolsIn, type Tool } from '../../methods/tool-list.js';
import { sessionDigest } from '../../privacy/hash.js';
import { vouchLabel } from '../../privacy/vouch.js';
import { ClientCall } from '../../telemetry/client-call.js';
import { guard } from '../../telemetry/diagnostics.js';
import { carrierOf } from '../../telemetry/propagation.js';
import { bindingOf, outletOf, type Binding } from './bindings.js';
import { muteBuiltInTracing } from './built-in-tracing.js';
import { failClientCall } from './client-errors.js';
import { carryContextInHeaders } from './client-headers.js';
import { patchMethod } from './patch.js';
import { isStdio, type Client, type Method } from './shapes.js';

/** On a request that has its span, for other copies of this package in the process to see. */
const TRACED = Symbol.for('mcp-spans.traced');
const MOST_LISTED_TOOLS = 5_000;

const listedTools = new WeakMap<Client, Map<unknown, Tool>>();
const NONE_LISTED: ReadonlyMap<unknown, Tool> = new Map();

function rememberTools(client: Client, listResult: unknown): void {
  let tools = listedTools.get(client);
  if (!tools || tools.size > MOST_LISTED_TOOLS) listedTools.set(client, (tools = new Map()));
  for (const tool of toolsIn(listResult)) tools.set(tool.name, tool);
}

function recordOf(client: Client, request: Fields, { recorder, labels }: Binding): CallRecord {
  const { rules } = recorder.settings;
  const { transport } = client;
  const record: CallRecord = { ...labels, serverName: vouchLabel(fieldsOf(client.getServerVersion()).name, rules) };
  const protocolVersion = client.getNegotiatedProtocolVersion?.() ?? transport?.protocolVersion;
  addSender(record, request, { clientName: fieldsOf(client._clientInfo).name, protocolVersion }, rules);
  if (typeof transport?.sessionId === 'string') record.sessionId = sessionDigest(transport.sessionId);
  const url = transport?._url;
  if (transport && url instanceof URL && url.protocol.startsWith('http')) {
    record.networkTransport = 'tcp';
    record.networkProtocol = 'http';
    record.serverAddress = declaredName(url.hostname, rules);
    record.serverPort = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
    carryContextInHeaders(client, transport);
  } else if (transport && isStdio(transport)) record.networkTransport = 'pipe';
  return record;
}

/** A copy, so that the caller's objects stay as they were. */
function withContext(request: Fields, call: ClientCall): Fields {
  const carrier = carrierOf(call.context);
  const copy = { ...request };
  if (Object.keys(carrier).length > 0) {
    copy.params = { ...fieldsOf(request.params), _meta: { ...metaOf(request), ...carrier } };
  }
  return Object.defineProperty(copy, TRACED, { value: true });
}

function tracedRequest(client: Client, send: Method<Client>, binding: Binding, args: unknown[]): unknown {
  const request = fieldsOf(args[0]);
  const rest = args.slice(1);
  const call = guard('starting a call', () => {
    muteBuiltInTracing(client, 'send', ['tools/call']);
    const listed = listedTools.get(client) ?? NONE_LISTED;
    return new ClientCall(binding.recorder, recordOf(client, request, binding), request, listed);
  });
  if (!call) return send.apply(client, args);

  const fail = (error: unknown): never => {
    const wasAborted = fieldsOf(fieldsOf(rest.findLast(Boolean)).signal).aborted === true;
    guard('ending a call', () => failClientCall(call, error, wasAborted, binding.recorder.settings.rules));
    throw error;
  };
  const succeed = (result: unknown): unknown => {
    call.answer({ result });
    return result;
  };
  const outgoing = guard('adding trace context', () => withContext(request, call)) ?? request;
  try {
    return Promise.resolve(context.with(call.context, send, client, outgoing, ...rest)).then(succeed, fail);
  } catch (error) {
    return fail(error);
  }
}

/** For a client, or for the prototype of all clients. */
export function hookClient(target: Client): void {
  patchMethod(target, 'request', (send) => {
    return function (...args): unknown {
      const request = fieldsOf(args[0]);
      const binding = bindingOf(this);
      if (binding && request.method === 'tools/call' && !(TRACED in request)) {
        const wait = outletOf(this)?.roomForSpans();
        const run = (): unknown => tracedRequest(this, send, binding, args);
        return wait ? wait.then(run) : run();
      }
      const result = send.apply(this, args);
      if (!binding || request.method !== 'tools/list') return result;
      return Promise.resolve(result).then((list) => {
        guard('reading a tool list', () => rememberTools(this, list));
        return list;
      });
    };
  });
}
