import Module from 'node:module';
import { guard, warnOnce } from '../../../telemetry/diagnostics.js';
import { wasInstrumentCalled } from '../bindings.js';
import { hookExport } from '../hook-exports.js';
import { CLASSES, FUNCTIONS, ON_LOAD, SDK_FILE, withHandOver } from './load-hook.js';
import { patchMethod } from '../patch.js';

// OpenTelemetry's own hooks need a loader flag for ESM, and cannot find the CommonJS build of SDK 1.x.

const TIME_TO_INSTRUMENT_MS = 5_000;

type SyncLoad = (url: string, context: unknown) => Parameters<typeof withHandOver>[1];
const nodeModule = Module as typeof Module & {
  _cache: Record<string, Module | undefined>;
  registerHooks?: (hooks: { load(url: string, context: unknown, next: SyncLoad): unknown }) => unknown;
};

function hookCommonJs(loaded: Module | undefined): void {
  if (!loaded || !SDK_FILE.test(loaded.filename ?? '')) return;
  const exports = loaded.exports as Record<string, unknown>;
  for (const name of [...CLASSES, ...FUNCTIONS]) {
    if (!Object.hasOwn(exports, name)) continue;
    const hooked = hookExport(name, exports[name]);
    if (hooked !== exports[name]) Reflect.set(exports, name, hooked);
  }
}

/** Earlier releases of `registerHooks` break CommonJS modules beside another loader. */
function hasSoundSyncHooks(): boolean {
  const [major = 0, minor = 0, patch = 0] = process.versions.node.split('.').map(Number);
  const release = minor * 1000 + patch;
  return (
    major > 25 ||
    (major === 25 && minor >= 1) ||
    (major === 24 && release >= 11_001) ||
    (major === 22 && release >= 22_003)
  );
}

function hookEsModules(): void {
  Reflect.set(globalThis, Symbol.for(ON_LOAD), hookExport);
  try {
    if (nodeModule.registerHooks && hasSoundSyncHooks()) {
      nodeModule.registerHooks({ load: (url, context, next) => withHandOver(url, next(url, context)) });
    } else Module.register('./load-hook.js', import.meta.url);
  } catch {
    const advice = 'ES modules cannot be hooked here; in a bundle, pass each server and client to instrument()';
    setTimeout(() => wasInstrumentCalled() || warnOnce(advice), TIME_TO_INSTRUMENT_MS).unref();
  }
}

let isInstalled = false;

/** Hooks every MCP SDK that is loaded from now on, and every CommonJS one that already is. */
export function installModuleHooks(): void {
  if (isInstalled) return;
  isInstalled = true;
  patchMethod(Module.prototype, 'load', (load) => {
    return function (...args): unknown {
      const result = load.apply(this, args);
      guard('hooking the MCP SDK', () => hookCommonJs(this));
      return result;
    };
  });
  guard('hooking the MCP SDK', () => Object.values(nodeModule._cache).forEach(hookCommonJs));
  hookEsModules();
}
