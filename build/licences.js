import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/** The licence of every package that has code in the given output, each distinct text once. */
export function licenceNotices(chunks) {
  const folders = new Set(
    chunks.flatMap(({ moduleIds = [] }) => moduleIds.flatMap((id) => id.match(PACKAGE_FOLDER) ?? [])),
  );
  const packagesUnder = new Map();
  for (const folder of [...folders].toSorted((a, b) => a.localeCompare(b))) {
    const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
    if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file`);
    const text = files.map((file) => readFileSync(join(folder, file), 'utf8').trimEnd()).join('\n\n');
    packagesUnder.set(text, [...(packagesUnder.get(text) ?? []), `${name} ${version}`]);
  }
  const sections = [...packagesUnder].map(([text, names]) => `${names.join('\n')}\n\n${text}\n`);
  return ['mcp-spans contains code from these packages.\n', ...sections].join(`\n${'='.repeat(80)}\n\n`);
}
