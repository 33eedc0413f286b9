import { context } from '@opentelemetry/api';
import { fieldsOf, type Fields } from '../../methods/fields.js';
import type { Declarations } from '../../methods/offer.js';
import { INITIALIZE } from '../../methods/table.js';
import { warnOnce } from '../../telemetry/diagnostics.js';
import type { Binding } from '../../telemetry/recorder.js';
import { Conversation } from '../../wire/conversation.js';
import { refusesOldTransport } from '../../wire/old-transport.js';
import { errorInBody } from '../../wire/refusal-body.js';
import { declaredTool } from './declared-tools.js';
import { watchExchange, type Exchange } from './http-exchange.js';
import { holdsCredentials, type Method } from './shapes.js';

const MOST_REQUESTS_IN_A_BATCH = 1_000;
/** A request's method, and the first name after it, which is the tool's unless the arguments come first. */
const METHOD_OR_NAME = /"(method|name)"\s*:\s*"([^"]{1,128})"/g;

const DECLARED_ANYWHERE: Declarations = {
  tool: (name) => declaredTool(name) ?? 'unsure',
  tools: () => [],
  hasPrompt: () => false,
  uriTemplates: () => [],
};

interface Refused {
  readonly requests: readonly Fields[];
  /** Present if the body could not be read, so that only methods and names are known. */
  readonly oversize?: number;
}

/** For a body that is too long or broken: its headers or its head may still say what it held. */
function salvage({ bodyHead, header }: Exchange): Fields[] {
  const requests: { id: null; method: string; params: { name?: string | undefined } }[] = [];
  const declared = header?.('mcp-method');
  if (declared) return [{ id: null, method: declared, params: { name: header?.('mcp-name') } }];
  let firstName: string | undefined;
  for (const [, member, value = ''] of bodyHead.matchAll(METHOD_OR_NAME)) {
    const last = requests.at(-1);
    if (member === 'method' && (value.includes('/') || value === INITIALIZE))
      requests.push({ id: null, method: value.replaceAll('\\', ''), params: {} });
    else if (member === 'name' && last) last.params.name ??= value;
    else if (member === 'name') firstName ??= value;
  }
  if (requests[0]) requests[0].params.name ??= firstName;
  return bodyHead.trimStart().startsWith('[') ? requests : requests.slice(0, 1);
}

function refusedIn(exchange: Exchange): Refused {
  const { parsedBody, header } = exchange;
  try {
    const isParsed = typeof parsedBody === 'object' && parsedBody && !ArrayBuffer.isView(parsedBody);
    const body: unknown = isParsed ? parsedBody : JSON.parse(exchange.bodyHead);
    return { requests: [body].flat().map(fieldsOf) };
  } catch {
    const requests = salvage(exchange);
    const bytes = Number(header?.('content-length')) || exchange.bodyHead.length;
    return { requests, oversize: Math.round(bytes / Math.max(1, requests.length)) };
  }
}

function recordRefusals(exchange: Exchange, httpStatusCode: number, endMs: number, binding: Binding): void {
  const { header, authInfo, startMs } = exchange;
  const sessionId = header?.('mcp-session-id') || undefined;
  const conversation = new Conversation({
    role: 'server',
    binding: () => binding,
    network: 'http',
    facts: () => ({ sessionId }),
    isGlimpse: true,
  });
  const hasCredentials = holdsCredentials(exchange.headers);
  const ending = {
    outcome: 'refused',
    details: { httpStatusCode },
    rpcError: errorInBody(exchange.refusal),
    atMs: endMs,
  } as const;
  if (!exchange.isPost) {
    if (refusesOldTransport(httpStatusCode))
      conversation.beginMissingHandshake({ header, hasCredentials, atMs: startMs })?.end(ending);
    return;
  }
  const { requests, oversize } = refusedIn(exchange);
  const isUnread = requests.length === 0 && exchange.bodyHead === '' && header?.('content-length') !== '0';
  if (isUnread)
    warnOnce('a refused request got no span, as its body had not arrived in time or was read by other code');
  const isHandshake = (method: unknown): boolean =>
    binding.recorder.settings.methods.rowOf(method as string).isHandshake === true;
  // A refused listing has no span unless it was asked for, as on a client.
  const traced = requests.filter(({ method }) => conversation.traces(method, 'client') || isHandshake(method));
  if (traced.length > MOST_REQUESTS_IN_A_BATCH) {
    warnOnce(`only the first ${MOST_REQUESTS_IN_A_BATCH} requests of a refused batch get a span`);
  }
  const arrival = { header, authInfo, hasCredentials, oversize, atMs: startMs, declarations: DECLARED_ANYWHERE };
  for (const request of traced.slice(0, MOST_REQUESTS_IN_A_BATCH)) {
    conversation.received({ id: null, ...request }, arrival)?.end(ending);
  }
}

/** Wraps an HTTP handler so that each call it turns away gets a span. */
export function recordingRefusals<This>(handler: Method<This>, findBinding: () => Binding | undefined): Method<This> {
  const wrapper: Method<This> = function (...args) {
    const binding = findBinding();
    const run = (): unknown => handler.apply(this, args);
    if (!binding) return run();
    const onRefused = (exchange: Exchange, status: number, endMs: number): void =>
      context.with(exchange.context, () => recordRefusals(exchange, status, endMs, binding));
    return watchExchange(args, { outlet: binding.recorder.outlet, onRefused }, run);
  };
  // An Express application is a handler with members of its own, and Express reads a handler's length.
  return new Proxy(handler, { apply: (_, self: This, args: unknown[]) => wrapper.apply(self, args) });
}
