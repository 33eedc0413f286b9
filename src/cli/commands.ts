import { writeFile } from 'node:fs/promises';
import { SPAN_FILE } from '../report/input/files.js';
import { DEFAULT_PAGE_SIZE, findCall, listCalls, MAX_PAGE_SIZE } from '../report/lookup.js';
import { buildReport, type Report } from '../report/report.js';
import { MIN_CALLS_TO_SCORE } from '../report/tools.js';
import { reasonOf, UserError } from '../report/user-error.js';
import { jsonLines } from '../report/view/format.js';
import { reportPage } from '../report/view/page.js';
import { callPageText, reportText, shownCallText } from '../report/view/text.js';
import { HELP } from './help.js';
import { filterFrom, healthFrom, limitFrom, parseOptions, sourcesFrom } from './options.js';
import { print, warn, withProgress } from './terminal.js';

export const EXIT = { ok: 0, unhealthy: 1, badInput: 2 } as const;

export async function report(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, { html: { type: 'string' }, 'fail-under': { type: 'string' } });
  if (values.help) return help(HELP.report);
  const filter = filterFrom(values);
  const minimumHealth = healthFrom(values['fail-under']);
  // `report --html spans/*.jsonl` would otherwise write the page over the first span file.
  if (values.html !== undefined && SPAN_FILE.test(values.html)) {
    throw new UserError(`--html takes the name of the page to write, and ${values.html} looks like a span file.`);
  }

  const built = await withProgress(sourcesFrom(positionals), (input) => buildReport(input, filter));
  if (values.html !== undefined) await writePage(values.html, built);
  print(values.json ? jsonLines(built) : reportText(built));
  if (values.html !== undefined) warn([`Wrote ${values.html}`]);
  return minimumHealth === undefined ? EXIT.ok : checkHealth(built, minimumHealth);
}

export async function calls(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, { limit: { type: 'string' }, cursor: { type: 'string' } });
  if (values.help) return help(HELP.calls);
  const filter = filterFrom(values);
  const limit = limitFrom(values.limit) ?? DEFAULT_PAGE_SIZE;
  if (limit > MAX_PAGE_SIZE) warn([`A page holds at most ${MAX_PAGE_SIZE} calls; use the cursor for more.`]);

  const size = Math.min(limit, MAX_PAGE_SIZE);
  const page = await withProgress(sourcesFrom(positionals), (input) => listCalls(input, filter, size, values.cursor));
  print(values.json ? jsonLines(page) : callPageText(page));
  return EXIT.ok;
}

export async function show(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, {});
  if (values.help) return help(HELP.show);
  const filter = filterFrom(values);
  const id = positionals.pop();
  if (!id || positionals.length === 0) throw new UserError('show takes a source, then a span, trace or request id.');

  const call = await withProgress(positionals, (input) => findCall(input, filter, id));
  print(values.json ? jsonLines(call) : shownCallText(call));
  return EXIT.ok;
}

function help(lines: readonly string[]): number {
  print(lines);
  return EXIT.ok;
}

async function writePage(path: string, built: Report): Promise<void> {
  await writeFile(path, reportPage(built)).catch((error: unknown) => {
    throw new UserError(`Cannot write ${path}: ${reasonOf(error)}`);
  });
}

function checkHealth({ tools }: Report, minimum: number): number {
  if (tools.every(({ health }) => health === null)) {
    warn([`--fail-under checked nothing: no tool has the ${MIN_CALLS_TO_SCORE} calls needed for a score.`]);
  }
  const failing = tools.filter(({ health }) => health !== null && health < minimum);
  if (failing.length === 0) return EXIT.ok;
  warn([`Health under ${minimum}: ${failing.map(({ tool, health }) => `${tool} (${health})`).join(', ')}`]);
  return EXIT.unhealthy;
}
