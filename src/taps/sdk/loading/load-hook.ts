import type { LoadFnOutput, LoadHook } from 'node:module';

// This file also runs alone on Node's loader thread, so it imports nothing.

/** In a user's bundle this is the bundle's URL, or nothing. */
export const OWN_URL = import.meta.url as string | undefined;
/** Names the global function that hooked modules call. Each copy of this package has its own. */
export const ON_LOAD = `mcp-spans.onLoad ${OWN_URL}`;
export const SDK_FILE = /@modelcontextprotocol[\\/](?:sdk|server|client|express)[\\/]dist[\\/].*\.[cm]?js$/;
export const CLASSES = ['Server', 'McpServer', 'Client'] as const;
export const FUNCTIONS = ['createMcpHandler', 'requireBearerAuth'] as const;

const DECLARATION = new RegExp(
  `^(?:export )?(?:(?:class|var) (${CLASSES.join('|')})|function (${FUNCTIONS.join('|')}))\\b`,
  'gm',
);
/** The 2.x entry file takes this from a chunk, which may have been loaded before we could hook it. */
const IMPORTED_GATE = /^(import \{.* as requireBearerAuth)\b/m;

/** Has an SDK module hand over what it declares, once it has run. Lines stay where they were. */
export function withHandOver(url: string, loaded: LoadFnOutput): LoadFnOutput {
  if (loaded.format !== 'module' || !loaded.source || !SDK_FILE.test(url)) return loaded;
  const text =
    typeof loaded.source === 'string' ? loaded.source : new TextDecoder().decode(loaded.source as Uint8Array);
  const handOver = (name: string, value = name): string =>
    `globalThis[Symbol.for(${JSON.stringify(ON_LOAD)})]?.("${name}", ${value}) ?? ${value};`;
  const lines = [...text.matchAll(DECLARATION)].map(([, className, functionName = '']) =>
    className ? handOver(className) : `${functionName} = ${handOver(functionName)}`,
  );
  if (IMPORTED_GATE.test(text)) {
    lines.push(`var requireBearerAuth = ${handOver('requireBearerAuth', 'requireBearerAuth_sdk')}`);
  }
  return lines.length === 0
    ? loaded
    : { ...loaded, source: [text.replace(IMPORTED_GATE, '$1_sdk'), ...lines].join('\n;') };
}

export const load: LoadHook = async (url, context, nextLoad) => withHandOver(url, await nextLoad(url, context));
