import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const REGISTERING_MODULE = /global-utils(?<extension>\.[cm]?js)$/;
/** As the API writes it, with its major version still to be added. */
const REGISTRY_NAME = /opentelemetry\.js\.api\.(?!\d)/;
const VERSION_LITERAL = /["'`](1\.\d+\.\d+)["'`]/g;

function fileThatCalled(callee: () => unknown): string {
  const { prepareStackTrace, stackTraceLimit } = Object.getOwnPropertyDescriptors(Error);
  const trace: { stack?: NodeJS.CallSite[] } = {};
  try {
    Object.assign(Error, { prepareStackTrace: (_: Error, sites: NodeJS.CallSite[]) => sites, stackTraceLimit: 1 });
    Error.captureStackTrace(trace, callee);
    const file = trace.stack![0]!.getFileName()!;
    return file.startsWith('file:') ? fileURLToPath(file) : file;
  } finally {
    Reflect.deleteProperty(Error, 'prepareStackTrace');
    Object.defineProperties(Error, { stackTraceLimit, ...(prepareStackTrace && { prepareStackTrace }) });
  }
}

/** The version is in the module beside the one that registers, or just above it in a bundle. */
function versionOfCopyIn(file: string): string | undefined {
  const [, extension] = REGISTERING_MODULE.exec(file) ?? [];
  // Not imported, as a serverless host may have no file system.
  const { readFileSync } = process.getBuiltinModule('node:fs');
  const text = readFileSync(extension ? join(dirname(file), `../version${extension}`) : file, 'utf8');
  const before = extension ? text : text.slice(0, text.search(REGISTRY_NAME));
  return [...before.matchAll(VERSION_LITERAL)].at(-1)?.[1];
}

/** The version of the copy of OpenTelemetry's API that has just called a function. A copy tells it to nobody. */
export function versionOfCaller(callee: () => unknown): string | undefined {
  try {
    return versionOfCopyIn(fileThatCalled(callee));
  } catch {
    // Its file may be unreadable, or it may have none.
    return undefined;
  }
}
