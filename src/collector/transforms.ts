import { MARKER } from '../privacy/markers.js';
import { ATTR, SCOPE_NAME } from '../telemetry/attributes.js';
import { escapeDollars, indent, listItem } from './yaml.js';

/** Marks what the first transform adds and the last removes. No attribute that arrives with it in its name is kept. */
export const SIGN = '·';
export const SCRUBBED = `${SIGN}scrubbed`;

const ottl = (text: string): string => JSON.stringify(text);
const KEYS = ottl(`${SIGN}keys`);
const OURS = `scope.name == ${ottl(SCOPE_NAME)}`;

const STANDARD_NAMES = Object.values(ATTR).filter((name) => !name.startsWith('mcp_spans.'));
const OWN_NAMES = ottl(`^mcp_spans[.]|^(?:${STANDARD_NAMES.join('|').replaceAll('.', '[.]')})$`);

/** The last words of names that hold a body. `request` and `response` count only last: `http.request.method` stays. */
const BODY_ENDING =
  '(?:Arguments?|Args|Param(?:eter)?s?|Results?|Inputs?|Outputs?|Payload)(?:[.]|$)|' +
  '(?:Request|Response)(?:[._]?(?:Value|Data|Json))?$';
const BODY_NAMES = ottl(`(?:^|[._-])(?i:${BODY_ENDING})|[a-z](?:${BODY_ENDING})`);

const CAMEL_CASE = ottl('(\\p{Ll})(\\p{Lu})|([A-Z])([A-Z][a-z]{2})');

const SAMPLING_STATE = ottl('(?s)^(?:(?:.*,)? *(ot=(?:(?:th|rv):[0-9a-f]{1,14};?)+)(?:,.*)?|.*)$');

type Context = 'resource' | 'scope' | 'span' | 'spanevent' | 'datapoint';

/** The text outside attributes, which the redaction processor would not see. */
const TEXT_FIELDS: Readonly<Record<Context, readonly string[]>> = {
  resource: ['schema_url'],
  scope: ['name', 'version', 'schema_url'],
  span: ['name', 'status.message'],
  spanevent: ['name'],
  datapoint: [],
};

const dropOddNames = (context: Context): string =>
  `delete_matching_keys(${context}.attributes, ${ottl('[^\\pL\\pN_./-]|^redaction[.]')})`;

const dropBodies = (context: Context): string => `delete_matching_keys(${context}.attributes, ${BODY_NAMES})`;

const RESOURCE_URI = ottl(ATTR.resourceUri);
const URI_SCHEME = '(?:[a-z][a-z0-9+-]{0,15}:/{0,2})?';

/** Past its scheme, a resource's URI is the caller's choice. */
const keepScheme = (context: Context): string[] => {
  const uri = `${context}.attributes[${RESOURCE_URI}]`;
  return [
    `set(${uri}, "${MARKER.redacted}") where ${uri} != nil and not IsString(${uri})`,
    `replace_pattern(${uri}, ${ottl(`(?s)^(${URI_SCHEME}).*`)}, "$1${MARKER.redacted}") where IsString(${uri})`,
  ];
};
/** The name of a span about a resource, up to the scheme of the URI that follows the method, or of any URI in it. */
const RESOURCE_METHOD = ottl(`(?s)(resources[/._][a-z]+:? +${URI_SCHEME}).*`);
const ANY_URI = ottl('(?s)([a-z][a-z0-9+-]{0,15}://).*');

function exposeText(context: Context): string[] {
  const map = `${context}.attributes`;
  return [
    `set(${context}.cache["keys"], Concat(Keys(${map}), ","))`,
    `replace_all_patterns(${map}, "key", ${CAMEL_CASE}, "$1$3${SIGN}$2$4")`,
    `set(${map}[${KEYS}], ${context}.cache["keys"])`,
    ...TEXT_FIELDS[context].map((field) => `set(${map}[${ottl(SIGN + field)}], ${context}.${field})`),
  ];
}

function restoreText(context: Context): string[] {
  const map = `${context}.attributes`;
  return [
    ...TEXT_FIELDS[context].map((field) => `set(${context}.${field}, ${map}[${ottl(SIGN + field)}])`),
    `set(${context}.cache["keys"], ${map}[${KEYS}])`,
    `delete_matching_keys(${map}, "^${SIGN}")`,
    `replace_all_patterns(${map}, "key", "${SIGN}", "")`,
    `keep_keys(${map}, Split(${context}.cache["keys"], ","))`,
  ];
}

const PREPARE_SPAN = [
  dropOddNames('span'),
  '# What mcp-spans scrubbed is set aside. Anything else on its spans, such as a handler’s own attributes, is not.',
  `set(span.cache["scrubbed"], span.attributes) where ${OURS}`,
  `keep_matching_keys(span.cache["scrubbed"], ${OWN_NAMES}) where ${OURS}`,
  `delete_matching_keys(span.attributes, ${OWN_NAMES}) where ${OURS}`,
  '# Any body that is left was not scrubbed.',
  dropBodies('span'),
  '# Of a resource’s URI, only the scheme stays.',
  ...keepScheme('span'),
  `replace_pattern(span.name, ${RESOURCE_METHOD}, "$1${MARKER.redacted}") where not (${OURS})`,
  `replace_pattern(span.name, ${ANY_URI}, "$1${MARKER.redacted}") where span.attributes[${RESOURCE_URI}] != nil`,
  '# OTTL cannot reach inside a link.',
  `set(span.dropped_links_count, span.dropped_links_count + Len(span.links)) where not (${OURS})`,
  `set(span.links, nil) where not (${OURS})`,
  '# Callers write the trace state. Only OpenTelemetry’s sampling threshold stays.',
  `replace_pattern(span.trace_state, ${SAMPLING_STATE}, "$1")`,
  '# A status message is prose unless it is one short code.',
  `set(span.status.message, "${MARKER.redacted}") where not IsMatch(span.status.message, "^[a-z_]{0,40}$")`,
  ...exposeText('span'),
  `set(span.attributes["${SCRUBBED}"], span.cache["scrubbed"]) where ${OURS}`,
];

const RESTORE_SPAN = [
  `set(span.cache["scrubbed"], span.attributes["${SCRUBBED}"]) where span.attributes["${SCRUBBED}"] != nil`,
  ...restoreText('span'),
  'merge_maps(span.attributes, span.cache["scrubbed"], "upsert") where span.cache["scrubbed"] != nil',
];

function group(context: Context, statements: readonly string[]): string {
  const lines = statements.map((line) => (line.startsWith('#') ? line : listItem(escapeDollars(line))));
  return `context: ${context}\nstatements:\n${indent(2, lines.join('\n'))}`;
}

/** Resources and scopes are treated alike in both signals, so the metrics refer to the groups of the traces. */
function transform(anchor: string, statementsFor: (context: Context) => string[]): string {
  const shared = ['resource', 'scope'] as const;
  const traces = [
    ...shared.map((context) => `&${anchor}_${context}\n${group(context, statementsFor(context))}`),
    ...(['span', 'spanevent'] as const).map((context) => group(context, statementsFor(context))),
  ];
  const metrics = [...shared.map((context) => `*${anchor}_${context}`), group('datapoint', statementsFor('datapoint'))];
  return [
    'error_mode: propagate # If a statement fails, the request is refused rather than passed on.',
    'trace_statements:',
    indent(2, traces.map(listItem).join('\n')),
    'metric_statements:',
    indent(2, metrics.map(listItem).join('\n')),
  ].join('\n');
}

export function prepareTransform(): string {
  return transform('prepare', (context) => {
    if (context === 'span') return PREPARE_SPAN;
    const bodies = context === 'spanevent' ? [dropBodies(context)] : [];
    const uri = context === 'spanevent' || context === 'datapoint' ? keepScheme(context) : [];
    return [dropOddNames(context), ...bodies, ...uri, ...exposeText(context)];
  });
}

export function restoreTransform(): string {
  return transform('restore', (context) => (context === 'span' ? RESTORE_SPAN : restoreText(context)));
}
