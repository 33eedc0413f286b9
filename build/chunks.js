import { parse, relative } from 'node:path';

/** These must stay in their own files: what users load, and what finds other files by its own URL. */
function staysInPlace({ id, code, dynamicImporters }, publicEntries) {
  return publicEntries.includes(id) || dynamicImporters.length > 0 || /\bimport\.meta\b/.test(code ?? '');
}

/**
 * Modules share a chunk if exactly the same roots import them. So each entry point loads a handful of files, and no
 * module that it does not import, and chunks cannot import each other in a circle.
 */
export function chunksByRoots(publicEntries) {
  const chunkOf = new Map();
  return {
    plugin: {
      name: 'chunks-by-roots',
      buildEnd() {
        const modules = [...this.getModuleIds()].toSorted().map((id) => this.getModuleInfo(id));
        const roots = modules.filter((module) => module && staysInPlace(module, publicEntries)).map(({ id }) => id);
        const rootsOf = new Map();
        for (const root of roots) {
          const reached = new Set([root]);
          for (const id of reached) this.getModuleInfo(id)?.importedIds.forEach((imported) => reached.add(imported));
          for (const id of reached) rootsOf.set(id, `${rootsOf.get(id) ?? ''} ${root}`);
        }
        const groups = new Map();
        for (const [id, key] of rootsOf) {
          if (roots.includes(id) || typeof this.getModuleInfo(id)?.code !== 'string') continue;
          if (!groups.has(key)) groups.set(key, `${parse(id).name}-${groups.size}`);
          chunkOf.set(id, groups.get(key));
        }
      },
      generateBundle(_, files) {
        for (const { isEntry, moduleIds = [] } of Object.values(files)) {
          const moved = moduleIds.find((id) => !isEntry && /\bimport\.meta\b/.test(this.getModuleInfo(id)?.code ?? ''));
          if (moved) this.error(`${relative('.', moved)} uses import.meta, but was moved to a shared chunk`);
        }
      },
    },
    name: (id) => chunkOf.get(id),
  };
}
