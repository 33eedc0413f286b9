import { canonicalArguments, type ArgsHasher } from '../privacy/hash.js';
import type { Redaction } from '../privacy/redaction.js';
import { vouchJsonRpcId, vouchLabel, vouchProtocolVersion, vouchRequestId } from '../privacy/vouch.js';
import { fieldsOf, type Fields } from './fields.js';
import type { CallRecord } from './record.js';

/** Reads one HTTP header by its lower-case name. */
export type HeaderReader = (name: string) => string | undefined;

/** What the connection knows of a request's sender. All of it is the caller's choice, so none of it is safe yet. */
export interface Sender {
  readonly header?: HeaderReader | undefined;
  readonly clientName?: unknown;
  readonly protocolVersion?: unknown;
}

const META_CLIENT = 'io.modelcontextprotocol/clientInfo';
const META_VERSION = 'io.modelcontextprotocol/protocolVersion';

export function metaOf(request: Fields): Fields {
  return fieldsOf(fieldsOf(request.params)._meta);
}

export function addSender(record: CallRecord, request: Fields, sender: Sender, rules: Redaction): void {
  const meta = metaOf(request);
  const { header } = sender;
  record.jsonRpcId = vouchJsonRpcId(request.id, rules);
  record.clientName = vouchLabel(fieldsOf(meta[META_CLIENT]).name ?? sender.clientName, rules);
  record.protocolVersion =
    vouchProtocolVersion(meta[META_VERSION]) ??
    vouchProtocolVersion(sender.protocolVersion) ??
    vouchProtocolVersion(header?.('mcp-protocol-version'));
  if (header) {
    record.requestId = vouchRequestId(header('x-request-id'), rules) ?? vouchRequestId(header('x-trace-id'), rules);
  }
}

/** Throws on arguments that have no JSON, which only an in-memory caller can send. */
export function addArgumentDimensions(record: CallRecord, params: Fields, hasher: ArgsHasher): void {
  record.continuation = continuationOf(params);
  // Sorting keys does not change the length, so one serialisation serves the hash and the size.
  const canonical = canonicalArguments(params.arguments);
  record.argsHash = hasher.hash(canonical);
  record.hashKeyId = hasher.keyId;
  record.requestBytes = Buffer.byteLength(canonical);
}

const CURSOR =
  /cursor$|^(?:next|page|nextpage|continuation|pagination|continue)_?token$|^(?:after|starting_?after|ending_?before|continuation)$/;
const MAY_BE_PAGING = /cursor|token|after|before|continu|pag|offset|skip|start/i;
const PAGE_NUMBER = /^page(?:_?(?:no|num|number))?$/;
const OFFSET = /^(?:offset|skip|start_?(?:index|at|from)|page_?(?:index|offset))$/;
const DATE = /^\d{4}-\d\d/;

function asksForLaterPage(args: Fields, mayNest: boolean): boolean {
  return Object.keys(args).some((key) => {
    if (!MAY_BE_PAGING.test(key)) return false;
    const value = args[key];
    const name = key
      .slice(-40)
      .toLowerCase()
      .replace(/-|(?<=^next)_/g, '');
    if (typeof value === 'object') {
      return mayNest && /^pag(?:e|ing|ination)$/.test(name) && asksForLaterPage(fieldsOf(value), false);
    }
    if (typeof value !== 'string' && typeof value !== 'number') return false;
    if (PAGE_NUMBER.test(name)) return Number(value) > 1;
    if (OFFSET.test(name)) return Number(value) > 0;
    // `after` with a date is a filter, and changing a filter is trying again.
    return CURSOR.test(name) && value !== '' && value !== 0 && !(name === 'after' && DATE.test(String(value)));
  });
}

function continuationOf(params: Fields): CallRecord['continuation'] {
  if (params.inputResponses !== undefined || params.requestState !== undefined) return 'input';
  return asksForLaterPage(fieldsOf(params.arguments), true) ? 'page' : undefined;
}
