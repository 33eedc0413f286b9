import type { Rows } from '../../call-table.js';
import type { Call } from '../../call.js';
import { identityOf } from '../../fingerprint.js';
import { bytes, count } from '../../format.js';
import { laterReleases, type Release } from '../../releases.js';
import type { Report } from '../../report.js';
import { groupBy } from '../../statistics.js';
import { periodOf, timelineOf } from '../../timeline.js';
import { keyOf, rowsByTool } from '../../tool-rows.js';
import type { ToolReport } from '../../tools.js';
import type { Traffic } from '../../traffic.js';
import { cutTable, FAILURE_COLUMNS, outcomesInWords } from '../tables.js';
import { charts } from './charts.js';
import { card, markup, type Markup } from './markup.js';
import { sampleCall, type PageOptions } from './sample-call.js';
import { Sessions } from './sessions.js';
import { tableCard } from './table.js';

/** For all charts and sample calls of tools. The rest of the page has limits on its rows, and stays under 2 MB. */
const ROOM_BYTES = 3_000_000;
/** Each tool may take this part of the room that is left, so among very many, the least healthy get the most. */
const LEAST_PART = 1 / 25;
const MOST_KINDS = 10;

/** What each tool's row opens to. */
export class ToolDetails {
  readonly #traffic: Traffic;
  readonly #options: PageOptions;
  readonly #releases: readonly Release[];
  readonly #period: ReturnType<typeof periodOf>;
  readonly #rowsOf: Map<string, Rows>;
  readonly #examples: Map<number, Call>;
  readonly #sessions: Sessions;
  #roomBytes = ROOM_BYTES;

  constructor(report: Report, traffic: Traffic, options: PageOptions) {
    this.#traffic = traffic;
    this.#options = options;
    this.#releases = laterReleases(report.releases);
    this.#period = periodOf(traffic.table, traffic.rows);
    this.#rowsOf = new Map(rowsByTool(traffic.table, traffic.rows).map((tool) => [keyOf(tool), tool.rows]));
    this.#examples = new Map(traffic.samples.examples().map((call) => [identityOf(call), call]));
    this.#sessions = new Sessions(traffic, options.withBodies);
  }

  /** Call it for the worst tool first. `toolsLeft` counts this one. */
  of(tool: ToolReport, id: string, toolsLeft: number): Markup {
    let shareBytes = this.#roomBytes * Math.max(LEAST_PART, 1 / toolsLeft);
    let isWhole = true;
    const ifRoom = (make: () => Markup | false): Markup | false => {
      const part = isWhole && make();
      const size = part ? Buffer.byteLength(part.source) : 0;
      if (size > shareBytes) return (isWhole = false);
      shareBytes -= size;
      this.#roomBytes -= size;
      return part;
    };

    const rows = this.#rowsOf.get(keyOf(tool)) ?? [];
    const releases = this.#releases.filter(({ server }) => server === tool.server);
    const drawn = ifRoom(() => charts(timelineOf(this.#traffic, rows, this.#period), releases));
    const idOfSpan = new Map<string, string>();
    const samples = this.#sampleRows(tool, rows).flatMap((row, index) => {
      const sample = ifRoom(() => this.#sample(row, `${id}-call-${index}`));
      if (sample) idOfSpan.set(this.#traffic.table.spanId.at(row), `${id}-call-${index}`);
      return sample || [];
    });
    const failures = failureCard(tool, idOfSpan, this.#roomBytes > 0 ? MOST_KINDS : 1);
    if (failures) this.#roomBytes -= Buffer.byteLength(failures.source);

    const note =
      !isWhole && markup`<small>Parts are left out to keep the page small; --tool gives one tool all the room.</small>`;
    const calls = samples.length > 0 && card('Sample calls', samples);
    return markup`<div class="detail"><p>${summaryOf(tool)}</p>${drawn}${failures}${calls}${note}</div>`;
  }

  /** The example of each leading failure, and then the newest calls that did not fail. */
  #sampleRows({ failures }: ToolReport, rows: Rows): Rows {
    const { table } = this.#traffic;
    const kept = rows
      .filter((row) => this.#examples.has(table.identity.at(row)))
      .sort((a, b) => table.earlierFirst(b, a));
    const bySpanId = groupBy(kept, (row) => table.spanId.at(row));
    return [
      ...failures.slice(0, MOST_KINDS).flatMap((failure) => bySpanId.get(failure.example_span_id) ?? []),
      ...kept.filter((row) => table.failure.at(row) === undefined),
    ];
  }

  #sample(row: number, id: string): Markup | false {
    const { table, verdicts } = this.#traffic;
    const call = this.#examples.get(table.identity.at(row));
    if (!call) return false;
    const sessionButton = this.#sessions.button(call, row, `${id}-session`);
    return sampleCall({ call, id, retry: verdicts.retry[row], sessionButton }, this.#options);
  }
}

function summaryOf(tool: ToolReport): string {
  const { estimated_tokens, media_bytes } = tool;
  const media = media_bytes > 0 ? ` and ${bytes(media_bytes)} of media` : '';
  return `${outcomesInWords(tool)}. About ${count(estimated_tokens)} tokens${media} in all.`;
}

function failureCard({ failures }: ToolReport, idOfSpan: Map<string, string>, longest: number): Markup | false {
  return tableCard(cutTable('Failures by kind', failures, FAILURE_COLUMNS.page, longest), {
    cells: {
      Example: ({ example_span_id: spanId }) =>
        idOfSpan.has(spanId) &&
        markup`<button class="link" data-call="${idOfSpan.get(spanId) ?? ''}">${spanId}</button>`,
    },
  });
}
