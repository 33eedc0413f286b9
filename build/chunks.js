import { dirname, parse, relative, resolve } from 'node:path';

const usesOwnUrl = (module) => /\bimport\.meta\b/.test(module?.code ?? '');

/** The modules that this one starts as threads. */
const threadsOf = (module) =>
  [...(module?.code ?? '').matchAll(/new Worker\(new URL\(['"](.+?)\.js['"]/g)].map(([, name]) =>
    resolve(dirname(module.id), `${name}.ts`),
  );

/** For each module, the roots that import it, directly or not. */
function rootsByModule(roots, infoOf) {
  const rootsOf = new Map();
  for (const root of roots) {
    const reached = new Set([root]);
    for (const id of reached) infoOf(id)?.importedIds.forEach((imported) => reached.add(imported));
    for (const id of reached) rootsOf.set(id, [...(rootsOf.get(id) ?? []), root]);
  }
  return rootsOf;
}

/**
 * Modules share a chunk if the same roots import them. So a root loads a handful of files and no module that it does not
 * import, and chunks cannot import each other in a circle. A root stays in its own file.
 *
 * Each file costs a preload time, so the library is divided only by its own roots and by `leanRoots`. The rest of the
 * command is divided by every dynamic import and thread too.
 */
export function chunksByRoots({ libraryEntries, leanRoots }) {
  const chunkOf = new Map();
  return {
    name: (id) => chunkOf.get(id),
    plugin: {
      name: 'chunks-by-roots',
      buildEnd() {
        const infoOf = (id) => this.getModuleInfo(id);
        const ids = [...this.getModuleIds()].toSorted((a, b) => a.localeCompare(b));
        const library = rootsByModule(libraryEntries, infoOf);
        const libraryRoots = [
          ...libraryEntries,
          ...leanRoots,
          ...ids.filter((id) => library.has(id) && usesOwnUrl(infoOf(id))),
        ];
        const isCommandRoot = (id) =>
          !library.has(id) && (usesOwnUrl(infoOf(id)) || infoOf(id)?.dynamicImporters.length > 0);
        const threads = ids.flatMap((id) => threadsOf(infoOf(id)));
        const roots = [...new Set([...libraryRoots, ...ids.filter(isCommandRoot), ...threads])];

        const names = new Map();
        for (const [id, importers] of rootsByModule(roots, infoOf)) {
          if (roots.includes(id) || typeof infoOf(id)?.code !== 'string') continue;
          const key = importers.filter((root) => !library.has(id) || libraryRoots.includes(root)).join();
          if (!names.has(key)) names.set(key, `${parse(id).name}-${names.size}`);
          chunkOf.set(id, names.get(key));
        }
      },
      generateBundle(_, files) {
        for (const { isEntry, moduleIds = [] } of Object.values(files)) {
          const moved = !isEntry && moduleIds.find((id) => usesOwnUrl(this.getModuleInfo(id)));
          if (moved) this.error(`${relative('.', moved)} uses import.meta, but was moved to a shared chunk`);
        }
      },
    },
  };
}
