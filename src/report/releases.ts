import type { CallTable, Rows } from './call-table.js';
import { compareText, groupBy } from './statistics.js';
import { periodOf } from './timeline.js';

export interface Release {
  readonly release: string;
  readonly server: string | null;
  /** When its first and its last call started. */
  readonly from: string;
  readonly to: string;
  readonly calls: number;
}

/** Those that followed another on their server. */
export function laterReleases(releases: readonly Release[]): Release[] {
  const byServer = groupBy(releases, ({ server }) => server);
  return releases.filter((release) => byServer.get(release.server)?.[0] !== release);
}

/** The earliest first. */
export function releasesOf(table: CallTable, rows: Rows): Release[] {
  const releases: Release[] = [];
  for (const [release, named] of table.release.group(rows)) {
    if (release === undefined) continue;
    for (const [server = null, own] of table.server.group(named)) {
      const { fromMs, toMs } = periodOf(table, own);
      const [from, to] = [new Date(fromMs).toISOString(), new Date(toMs).toISOString()];
      releases.push({ release, server, from, to, calls: own.length });
    }
  }
  return releases.sort(
    (a, b) => compareText(a.from, b.from) || compareText(a.release, b.release) || compareText(a.server, b.server),
  );
}
