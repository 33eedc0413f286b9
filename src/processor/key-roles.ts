import { lazy } from '../privacy/lazy.js';
import type { Body } from '../privacy/redact-options.js';

/** What the conventions say an attribute holds. Any other key is judged by its words, like a field in a body. */
export type KeyRole = keyof typeof ROLES;

/** Each role's keys: `.` is literal and `*` is any text. The first role that matches wins. */
const ROLES = {
  /** Safe only as we write it. From anyone else it is prose under a trusted name. */
  outline: 'mcp_spans.(error_outline|tool_outline|undeclared_fields)',
  /** Read from a body. Unless we read it, there is no telling whether the user's rules cover its source. */
  derived: 'mcp_spans.(invalid_fields|error_code|error_reason|upstream_status|unflagged_error)',
  recordIds: 'mcp_spans.record_ids',
  bodyDetail: 'mcp_spans.*_truncated',
  /** Values under a name that says nothing of what they are. */
  withheld: `db.query.parameter.* db.operation.parameter.* db.postgresql.values *.header.mcp(-|_)(param*|name)
    process.command_(line|args) process.owner`,
  size: '*body.size *body.bytes *body_size *content_length* *content-length',
  /** What was said in a request or an answer, under the names that tracers use for it. */
  body: `gen_ai.tool.call.arguments gen_ai.tool.call.result gen_ai.*put.messages gen_ai.system_instructions gen_ai.prompt
    gen_ai.completion gen_ai.prompt.variable.* gen_ai.tool.input gen_ai.tool.output mcp.request.argument*
    mcp.tool.result.content (|*.|*_)(arguments|args|body|payload|params|parameters)(|.*)
    (|*.)(tool|call|mcp|entity|request|response|ai|llm)(.|_)(input|output|result|response|request)(|s|.value)
    (in|out)put.value (in|out)put result`,
  errorText:
    '(exception|error).(message|stacktrace|stack|description) rpc.jsonrpc.error_message otel.status_description',
  statement: 'db.query.text db.statement',
  document: 'graphql.document',
  url: 'url.(full|original|path|fragment) http.(url|target) *.header.(referer|location)',
  query: 'url.query',
  /** The service's own address or the one it called, not a person's. */
  host: 'server.address network.local.address net.host.(name|ip) net.peer.name http.host host.ip url.domain',
  /** Made of words by design. */
  wording: `user_agent.original http.user_agent *.header.user(-|_)agent http.status_text db.query.summary
    os.(description|version) process.runtime.description`,
  /** Names, versions and ids of software. Their keys have words such as `name`, `address` and `session`. */
  label: `mcp.(method.name|protocol.version|session.id) gen_ai.(tool|prompt|operation|provider|agent).name jsonrpc.*.id
    mcp_spans.(client.name|server.name|caller.id|connector|profile|args_hash|hash_key_id|request_id|tool_names)
    mcp_spans.(outcome|continuation|server.version|task_id|tool_definition_hashes) (error|exception).type http.route url.template
    (service|telemetry.sdk|telemetry.distro|host|os|container|container.image|faas|webengine|thread).(name|version|id)
    service.(namespace|instance.id) k8s.*.(name|uid) deployment.environment* process.(executable|runtime).(name|version)
    db.(system|system.name|name|namespace|collection.name|operation.name|response.status_code) code.function.name
    network.protocol.name (client|source|destination|network.peer).address messaging.(destination|operation).name
    messaging.message.id rpc.*status_code (express|koa|hono|fastify).name event.name graphql.operation.name`,
} as const;

const PATTERNS = lazy(() =>
  Object.entries(ROLES).map(([role, keys]): [KeyRole, RegExp] => {
    const alternatives = keys.split(/\s+/).map((key) => key.replaceAll('.', '\\.').replaceAll('*', '.*'));
    return [role as KeyRole, new RegExp(`^(?:${alternatives.join('|')})$`, 'i')];
  }),
);

export function roleOf(key: string): KeyRole | undefined {
  return PATTERNS().find(([, pattern]) => pattern.test(key))?.[0];
}

/** The rest of what the conventions say about an exchange, rather than about what was exchanged. */
const CONVENTION =
  /^(?:http\.(?!.*header)|(?:network|net|rpc|server|code|thread|otel|jsonrpc)\.(?!.*metadata)|gen_ai\.(?:usage|request|response)\.|url\.scheme$|db\.response\.|messaging\.system$)/;

/** Whether strict mode lets an attribute of this key stay although it is not listed. */
export function describesSoftware(key: string, role: KeyRole | undefined): boolean {
  if (role === undefined) return CONVENTION.test(key);
  return role === 'label' || role === 'size' || role === 'host' || role === 'wording';
}

/** Which body an attribute in the role `body` belongs to: both, if its name does not tell. */
export function bodyOf(key: string): readonly Body[] {
  if (/result|output|response|completion/i.test(key)) return ['result'];
  return /arg|input|request|param|prompt/i.test(key) ? ['arguments'] : ['arguments', 'result'];
}
