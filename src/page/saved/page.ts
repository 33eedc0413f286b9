import { createHash } from 'node:crypto';
import type { Finding, FindingGroup } from '../../report/analysis/findings/findings.js';
import type { Traffic } from '../../report/analysis/traffic.js';
import { shortened } from '../../report/format.js';
import { SAVED_ID, type About, type Saved } from '../contract.js';
import { documentOf, POLICY, SCRIPT, STYLE } from '../document.js';
import { inertJson, sizeOf } from './room.js';
import { samplesFor } from './samples.js';

/** Of the 5 MB, the rest is for the script and the style. */
const ROOM_BYTES = 4_700_000;
const MOST_REPORT_BYTES = 2_500_000;
const FIRST_CUT_ROWS = 8_192;
const LONGEST_TEXT = 2_000;

type Report = Saved['report'];

/** One file that loads nothing. Its policy admits only its own script and style. */
export function savedPage(whole: Report, traffic: Traffic, traceUrl: About['trace_url']): string {
  const { report, most_rows } = fitted(whole);
  const about = { sources: [], bounds: report.filter, with_bodies: traffic.withBodies, trace_url: traceUrl };
  const saved: Saved = { about, report, most_rows, ...samplesFor(report, traffic, ROOM_BYTES - sizeOf(report)) };
  const policy = `${POLICY}; style-src ${digest(STYLE)}; script-src ${digest(SCRIPT)}`;
  return documentOf(
    `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>${STYLE}</style>`,
    `<script type="application/json" id="${SAVED_ID}">${inertJson(saved)}</script>\n<script type="module">${SCRIPT}</script>`,
  );
}

/** Every row is kept if that fits, so that a search finds it. If not, the longest lists lose their ends. */
function fitted(whole: Report): Pick<Saved, 'report' | 'most_rows'> {
  if (sizeOf(whole) <= MOST_REPORT_BYTES) return { report: whole, most_rows: null };
  const ranked = withFindingsInRank(whole);
  for (let most = FIRST_CUT_ROWS; ; most = Math.floor(most * 0.7)) {
    const cut = (key: string, value: unknown): unknown => {
      if (typeof value === 'string') return shortened(value, LONGEST_TEXT);
      return Array.isArray(value) && key !== 'buckets' ? value.slice(0, most) : value;
    };
    const report = JSON.parse(JSON.stringify(ranked, cut)) as Report;
    if (sizeOf(report) > MOST_REPORT_BYTES && most > 1) continue;
    const isWhole = ({ findings, restated }: FindingGroup): boolean => Math.max(...findings, ...restated) < most;
    return { report: { ...report, finding_groups: report.finding_groups.filter(isWhole) }, most_rows: most };
  }
}

/** So that a cut takes the findings that cost least. */
function withFindingsInRank(report: Report): Report {
  const findings: Finding[] = [];
  const moved = (index: number): number => findings.push(report.findings[index] as Finding) - 1;
  const groups = report.finding_groups.map((group) => ({
    ...group,
    findings: group.findings.map(moved),
    restated: group.restated.map(moved),
  }));
  return { ...report, findings, finding_groups: groups };
}

function digest(inline: string): string {
  return `'sha256-${createHash('sha256').update(inline).digest('base64')}'`;
}
