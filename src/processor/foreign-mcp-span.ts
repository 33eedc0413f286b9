import { UNKNOWN_TOOL } from '../methods/outcome.js';
import { sessionDigest } from '../privacy/hash.js';
import type { Redaction } from '../privacy/redaction.js';
import { vouchJsonRpcId, vouchLabel, vouchProtocolVersion, vouchUriScheme } from '../privacy/vouch.js';
import { ATTR } from '../telemetry/attributes.js';
import type { AttributeMap, EndedSpan } from './span-shapes.js';

const METHOD =
  /^(?:initialize|ping|(?:tools|resources|prompts|completion|logging|sampling|roots|elicitation|tasks|notifications|server|subscriptions)(?:\/[a-zA-Z_]{1,24}){1,2})$/;
const NAME = /^[\w./-]+$/;

/**
 * An MCP span that another tracer made, such as SDK 2.x's own, holds what the caller chose as it was sent. This keeps
 * of that only what has a safe shape, and builds the span's name again from it.
 */
export function vouchMcpSpan(span: EndedSpan, rules: Redaction): { name: string; attributes: AttributeMap } {
  const attributes = { ...span.attributes };
  const replace = (key: string, vouch: (value: unknown) => string | undefined): string | undefined =>
    key in attributes ? (attributes[key] = vouch(attributes[key])) : undefined;

  const wasRejected = ['rpc.response.status_code', ATTR.rpcStatusCode].some((key) =>
    /^-3260[12]$/.test(String(attributes[key])),
  );
  // The conventions leave a name out of the span's name when the server does not have it.
  const target = (name: unknown): string => {
    const label = vouchLabel(name, rules);
    return label && NAME.test(label) && span.name.includes(label) && !wasRejected ? label : UNKNOWN_TOOL;
  };
  const method = replace(ATTR.method, (name) => (METHOD.test(String(name)) ? String(name) : '_OTHER'));
  const named = [replace(ATTR.tool, target), replace(ATTR.prompt, target)].find(
    (name) => name && name !== UNKNOWN_TOOL,
  );
  replace(ATTR.jsonRpcId, (id) => vouchJsonRpcId(id, rules));
  replace(ATTR.protocolVersion, vouchProtocolVersion);
  replace(ATTR.sessionId, (id) => (/^s_[\da-f]{16}$/.test(String(id)) ? String(id) : sessionDigest(String(id))));
  replace(ATTR.resourceUri, (uri) => vouchUriScheme(String(uri), rules));
  return { name: named ? `${method} ${named}` : String(method), attributes };
}
