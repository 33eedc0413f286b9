import { resolve } from 'node:path';
import type { Expanded } from '../../clients/expand.js';
import { withHome, withTilde } from '../../clients/folders.js';
import { optionsFromConfigFile } from '../../config-file.js';
import { isDisabled, readEnvironment } from '../../pipeline/settings/environment.js';
import { sendWarningsTo } from '../../telemetry/diagnostics.js';
import { variablesOf, type WrapFlags } from '../relay/options.js';
import { flagsIn } from '../setup/flags.js';
import type { Destination } from './destinations.js';
import { hider } from './hide.js';

/** What tracing makes of an entry's flags and `env`. */
export interface Settings {
  readonly service?: string | undefined;
  readonly destinations: readonly Destination[];
  readonly problems: readonly string[];
  readonly notes: readonly string[];
}

const broken = (problem: string): Settings => ({ destinations: [], problems: [problem], notes: [] });

export function settingsOf(key: string, flagWords: readonly string[], { env, cwd, unresolved }: Expanded): Settings {
  const flags = flagsIn(flagWords);
  if (!flags) return broken('wrap does not take its options; see mcp-spans wrap --help');
  const pathOf = (path: string): string => resolve(cwd ?? '.', withHome(path.trim()));
  const variables = { ...env };
  const isKnown = (name: string): boolean => !unresolved.has(variables[name] ?? '');
  try {
    Object.assign(variables, variablesOf(flags as WrapFlags));
    const config = variables.MCP_SPANS_CONFIG;
    if (config?.trim() && isKnown('MCP_SPANS_CONFIG')) optionsFromConfigFile(pathOf(config));
  } catch (error) {
    const hide = hider([], { ...env, ...(env.MCP_SPANS_CONFIG && { MCP_SPANS_CONFIG: pathOf(env.MCP_SPANS_CONFIG) }) });
    return broken(hide((error as Error).message.replace(/^mcp-spans: |\.$/g, '')));
  }
  if (isDisabled(variables)) return broken('OTEL_SDK_DISABLED in its env turns tracing off');
  if (Object.keys(variables).some((name) => /^(?:MCP_SPANS_DIR|OTEL_EXPORTER_)/.test(name) && !isKnown(name))) {
    return { destinations: [], problems: [], notes: ['where its spans go depends on a variable that is not set here'] };
  }

  const notes: string[] = [];
  sendWarningsTo((line) => notes.push(line.replace(/^mcp-spans: /, '')));
  const { store, traces, resource } = readEnvironment(variables, false);
  // Nothing from `env` is printed, and of a URL only the origin.
  const destinations: Destination[] = [];
  if (store) {
    const folder = pathOf(variables.MCP_SPANS_DIR!);
    destinations.push({ name: flags.dir ? withTilde(folder) : `the folder in the env of ${key}`, folder });
  }
  if (traces) {
    const { origin, host } = new URL(traces.url);
    const isFromEnv = Object.values(env).some((value) => value.toLowerCase().includes(host));
    destinations.push({ name: isFromEnv ? `the endpoint in the env of ${key}` : origin, endpoint: traces });
  }
  const problems = destinations.length > 0 ? [] : ['its spans go nowhere'];
  return { service: resource['service.name'], destinations, problems, notes };
}
