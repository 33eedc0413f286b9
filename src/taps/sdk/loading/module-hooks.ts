import Module from 'node:module';
import { guard } from '../../../telemetry/diagnostics.js';
import { hookExport } from '../hook-exports.js';
import { patchMethod } from '../patch.js';
import { hookEsModules } from './es-module-hooks.js';
import { CLASSES, FUNCTIONS, SDK_FILE } from './load-hook.js';

// OpenTelemetry's own hooks need a loader flag for ESM, and cannot find the CommonJS build of SDK 1.x.

const nodeModule = Module as typeof Module & { _cache: Record<string, Module | undefined> };

function hookCommonJs(loaded: Module | undefined): void {
  if (!loaded || !SDK_FILE.test(loaded.filename ?? '')) return;
  const exports = loaded.exports as Record<string, unknown>;
  for (const name of [...CLASSES, ...FUNCTIONS]) {
    if (!Object.hasOwn(exports, name)) continue;
    const hooked = hookExport(name, exports[name]);
    if (hooked !== exports[name]) Reflect.set(exports, name, hooked);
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
  guard('hooking the MCP SDK', hookEsModules);
}
