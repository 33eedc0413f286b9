import { say } from '../../relay/process.js';

type Variables = NodeJS.ProcessEnv;

const OTLP = 'OTEL_EXPORTER_OTLP_';
const ENDPOINT = `${OTLP}ENDPOINT`;

const originOf = (text: string): string | undefined => (URL.canParse(text) ? new URL(text).origin : undefined);

/** The variables that would send spans elsewhere than `--endpoint`, or nowhere. */
function againstEndpoint(set: ReadonlyMap<string, string>, endpoint: string, hasFolder: boolean): string[] {
  const ofOtlp = [...set].filter(([name]) => name.startsWith(OTLP));
  // The headers and certificates of another receiver are not for this one to see.
  const isForAnother = ofOtlp.some(([name, url]) => name.endsWith('ENDPOINT') && originOf(url) !== originOf(endpoint));
  const against = ofOtlp
    .filter(
      ([name, value]) =>
        isForAnother || name.endsWith('ENDPOINT') || (name.endsWith('PROTOCOL') && !/^http\//i.test(value)),
    )
    .map(([name]) => name);
  // Beside a folder, `none` is the way to send only the metrics.
  const exporter = set.get('OTEL_TRACES_EXPORTER')?.toLowerCase() ?? 'otlp';
  if (!exporter.includes('otlp') && !(exporter === 'none' && hasFolder)) against.push('OTEL_TRACES_EXPORTER');
  return against.filter((name) => name !== ENDPOINT);
}

/**
 * The variables for our own tracing. The environment is the server's too, so where a flag says where spans go, the
 * variables that say otherwise are taken to be meant for the server.
 */
export function withFlags(environment: Variables, ofFlags: Readonly<Record<string, string>>): Variables {
  const variables = { ...environment, ...ofFlags };
  const set = new Map(
    Object.entries(environment).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );
  const endpoint = ofFlags[ENDPOINT];
  const outranked = endpoint ? againstEndpoint(set, endpoint, Boolean(variables.MCP_SPANS_DIR)) : [];
  const isSwitchedOff = set.get('OTEL_SDK_DISABLED')?.toLowerCase() === 'true';
  if (isSwitchedOff && (endpoint ?? ofFlags.MCP_SPANS_DIR)) outranked.push('OTEL_SDK_DISABLED');
  for (const name of outranked) delete variables[name];
  if (outranked.length > 0) say(`${endpoint ? '--endpoint' : '--dir'} outranks ${outranked.join(', ')} for our spans`);
  return variables;
}
