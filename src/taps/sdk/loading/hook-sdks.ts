import { hasPreloadFlag, hookImportedSdks, requireSdksForTranspiledMain } from './imported-sdks.js';
import { installModuleHooks } from './module-hooks.js';

/** Hooks every MCP SDK in the process, loaded yet or not. */
export function hookSdks(isPreloaded: boolean): void {
  installModuleHooks();
  requireSdksForTranspiledMain();
  // Looking for SDKs that are already loaded takes time, and a preload flag runs before any import.
  if (!(isPreloaded && hasPreloadFlag())) hookImportedSdks();
}
