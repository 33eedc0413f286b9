import Module from 'node:module';
import { hookExport } from '../hook-exports.js';
import { progress } from '../progress.js';
import { ON_LOAD, OWN_URL, SDK_FILE, withHandOver } from './load-hook.js';
import { isNode, nodeFlags } from '../../../runtime.js';
import { noticeUnhookedMcp } from './unhooked-notice.js';

type SyncLoad = (url: string, context: unknown) => Parameters<typeof withHandOver>[1];
const nodeModule = Module as typeof Module & {
  registerHooks?: (hooks: { load(url: string, context: unknown, next: SyncLoad): unknown }) => unknown;
};

const LOADER_FLAG = /--(?:experimental[-_])?loader\b/;
const ES_MODULE_FILE = /\.mjs$|\/dist\/esm\//;

const [major = 0, minor = 0, patch = 0] = process.versions.node.split('.').map(Number);

/** Earlier releases of `registerHooks` break CommonJS modules beside another loader. */
function hasSoundSyncHooks(): boolean {
  const release = minor * 1000 + patch;
  return (
    major > 25 ||
    (major === 25 && minor >= 1) ||
    (major === 24 && release >= 11_001) ||
    (major === 22 && release >= 22_003)
  );
}

function hasLoaderThread(): boolean {
  const { moduleLoadList } = process as unknown as { moduleLoadList: string[] };
  return LOADER_FLAG.test(nodeFlags()) || moduleLoadList.includes('NativeModule internal/modules/esm/hooks');
}

/** The documented way. It starts a thread, through which every later import must pass. */
function hookOnLoaderThread(register: typeof Module.register): void {
  try {
    register(new URL('./load-hook.js', OWN_URL));
  } catch {
    noticeUnhookedMcp(progress);
  }
}

/**
 * Node 20, which gets no more changes, reads each ES module with `fs.promises.readFile(url)`. That holds until anyone
 * registers a loader, and then ours is registered first.
 */
function hookFileReads(): void {
  const { promises } = process.getBuiltinModule('node:fs');
  const { readFile } = promises;
  const { register } = Module;
  let isOnLoaderThread = false;

  const readSdkFile = async (url: URL): Promise<unknown> =>
    withHandOver(url.href, { format: 'module', source: await readFile(url) }).source;
  promises.readFile = ((...args: Parameters<typeof readFile>) => {
    const [url] = args;
    const isImport = args.length === 1 && url instanceof URL && !isOnLoaderThread;
    const isSdk = isImport && SDK_FILE.test(url.pathname) && ES_MODULE_FILE.test(url.pathname);
    return isSdk ? readSdkFile(url).then((source) => Buffer.from(source as string)) : readFile(...args);
  }) as typeof readFile;

  Module.register = (...args: unknown[]): void => {
    if (!isOnLoaderThread) hookOnLoaderThread(register);
    isOnLoaderThread = true;
    Reflect.apply(register, Module, args);
  };
  Module.syncBuiltinESMExports();
}

/** Hooks the SDKs' ES modules that are loaded from now on, in the cheapest way that is sound here. */
export function hookEsModules(): void {
  // In a bundle, the SDK is most likely bundled too.
  if (!isNode || !OWN_URL?.endsWith('/load-hook.js')) noticeUnhookedMcp(progress);
  if (!isNode) return;
  Reflect.set(globalThis, Symbol.for(ON_LOAD), hookExport);
  if (nodeModule.registerHooks && hasSoundSyncHooks()) {
    nodeModule.registerHooks({ load: (url, context, next) => withHandOver(url, next(url, context)) });
  } else if (major === 20 && !hasLoaderThread()) hookFileReads();
  else hookOnLoaderThread(Module.register);
}
