import { callDetails, type CallDetail } from '../../analysis/call-json.js';
import { releaseChanges, type ReleaseChange } from '../../analysis/releases.js';
import type { Report } from '../../analysis/report.js';
import { MOST_KINDS, sampleRows } from '../../analysis/samples.js';
import { timelineOf, type Timeline } from '../../analysis/timeline.js';
import type { ToolReport } from '../../analysis/tools.js';
import type { Traffic } from '../../analysis/traffic.js';
import { bytes, count } from '../../format.js';
import { keyOfTool } from '../../store/names.js';
import type { Rows } from '../../store/rows.js';
import { retryAt } from '../../store/verdicts.js';
import { FAILURE_COLUMNS, outcomesInWords } from '../tables.js';
import { charts } from './charts.js';
import { card, markup, type Markup } from './markup.js';
import { sampleCall, type PageOptions } from './sample-call.js';
import { Sessions } from './sessions.js';
import { tableCard } from './table.js';

/** For all charts and sample calls of tools. The rest of the page has limits on its rows, and stays under 2 MB. */
const ROOM_BYTES = 3_000_000;
/** Each tool may take this part of the room that is left, so among very many, the least healthy get the most. */
const LEAST_PART = 1 / 25;

/** What each tool's row opens to. */
export class ToolDetails {
  readonly #traffic: Traffic;
  readonly #options: PageOptions;
  readonly #releases: readonly ReleaseChange[];
  readonly #rowsOf: Map<string, { rows: Rows; samples: number[] }>;
  readonly #sessions: Sessions;
  #roomBytes = ROOM_BYTES;

  constructor(report: Report, traffic: Traffic, options: PageOptions) {
    const tools = [...traffic.byTool(traffic.calls)];
    this.#traffic = traffic;
    this.#options = options;
    this.#releases = releaseChanges(report.releases);
    this.#rowsOf = new Map(
      tools.map(([name, rows]) => [keyOfTool(name), { rows, samples: sampleRows(traffic.table, rows) }]),
    );
    this.#sessions = new Sessions(
      traffic,
      [...this.#rowsOf.values()].flatMap(({ samples }) => samples),
    );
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

    const { table, calls: all } = this.#traffic;
    const { rows, samples: sampled } = this.#rowsOf.get(keyOfTool(tool)) as { rows: Rows; samples: number[] };
    const releases = this.#releases.filter(({ server }) => server === tool.server);
    const drawn = ifRoom(() => charts(timelineOf(table, rows, all) as Timeline, releases));
    const idOfSpan = new Map<string, string>();
    const samples = sampled.flatMap((row, index) => {
      const sample = ifRoom(() => this.#sample(row, `${id}-call-${index}`));
      if (sample) idOfSpan.set(table.ids(row).spanId, `${id}-call-${index}`);
      return sample || [];
    });
    const failures = failureCard(tool, idOfSpan, this.#roomBytes > 0 ? MOST_KINDS : 1);
    if (failures) this.#roomBytes -= Buffer.byteLength(failures.source);

    const note =
      !isWhole && markup`<small>Parts are left out to keep the page small; --tool gives one tool all the room.</small>`;
    const calls = samples.length > 0 && card('Sample calls', samples);
    return markup`<div class="detail"><p>${summaryOf(tool)}</p>${drawn}${failures}${calls}${note}</div>`;
  }

  #sample(row: number, id: string): Markup {
    const [call] = callDetails(this.#traffic, [row]) as [CallDetail];
    const sessionButton = this.#sessions.button(call, row, `${id}-session`);
    return sampleCall({ call, id, retry: retryAt(this.#traffic.table, row), sessionButton }, this.#options);
  }
}

function summaryOf(tool: ToolReport): string {
  const { estimated_tokens, media_bytes } = tool;
  const media = media_bytes > 0 ? ` and ${bytes(media_bytes)} of media` : '';
  return `${outcomesInWords(tool)}. About ${count(estimated_tokens)} tokens${media} in all.`;
}

function failureCard({ failures }: ToolReport, idOfSpan: Map<string, string>, longest: number): Markup | false {
  return tableCard(
    { title: 'Failures by kind', columns: FAILURE_COLUMNS.page, rows: failures },
    {
      mostRows: longest,
      cells: {
        Example: ({ example_span_id: spanId }) =>
          idOfSpan.has(spanId) &&
          markup`<button class="link" data-call="${idOfSpan.get(spanId) ?? ''}">${spanId}</button>`,
      },
    },
  );
}
