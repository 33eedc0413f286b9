import { conversationDigest } from '../privacy/hash.js';
import type { Redaction } from '../privacy/redaction.js';
import { vouchJsonRpcId, vouchLabel, vouchProtocolVersion, vouchRequestId } from '../privacy/vouch.js';
import { CONVERSATION_KEYS } from './conversation-keys.js';
import { fieldsOf, type Fields } from './fields.js';
import type { CallRecord } from './record.js';

/** Reads one HTTP header by its lower-case name. */
export type HeaderReader = (name: string) => string | undefined;

const META_CLIENT = 'io.modelcontextprotocol/clientInfo';
const META_VERSION = 'io.modelcontextprotocol/protocolVersion';

export function metaOf(request: Fields): Fields {
  return fieldsOf(fieldsOf(request.params)._meta);
}

/** What a request says of its own sender, which goes before what the connection knows. */
export function addSender(
  record: CallRecord,
  request: Fields,
  header: HeaderReader | undefined,
  rules: Redaction,
): void {
  const meta = metaOf(request);
  const clientName = fieldsOf(meta[META_CLIENT]).name;
  record.jsonRpcId = vouchJsonRpcId(request.id, rules);
  if (clientName !== undefined) record.clientName = vouchLabel(clientName, rules);
  record.protocolVersion =
    vouchProtocolVersion(meta[META_VERSION]) ??
    record.protocolVersion ??
    vouchProtocolVersion(header?.('mcp-protocol-version'));
  for (const key of CONVERSATION_KEYS) {
    const id = meta[key];
    if (typeof id === 'string' && id !== '') record.conversationId ??= conversationDigest(id);
  }
  if (header) {
    record.requestId = vouchRequestId(header('x-request-id'), rules) ?? vouchRequestId(header('x-trace-id'), rules);
  }
}
