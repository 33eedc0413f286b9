import { writeFile } from 'node:fs/promises';
import { compareTraffic, type Comparison } from '../report/compare/compare.js';
import type { Split } from '../report/compare/sides.js';
import { jsonLines } from '../report/format.js';
import { SPAN_FILE } from '../report/input/folders.js';
import type { Input } from '../report/input/source.js';
import { DEFAULT_PAGE_SIZE, findCall, listCalls, MAX_PAGE_SIZE } from '../report/lookup.js';
import { reportOn, type Report } from '../report/report.js';
import { findSession, sessionJson } from '../report/session.js';
import { namer } from '../report/tool-rows.js';
import { MIN_CALLS_TO_SCORE } from '../report/tools.js';
import { readTraffic } from '../report/traffic.js';
import { reasonOf, UserError } from '../user-error.js';
import { callPageText, sessionText, shownCallText } from '../report/view/call-text.js';
import { reportPage } from '../report/view/page/page.js';
import { comparisonText, reportText } from '../report/view/text.js';
import { HELP } from './help.js';
import * as options from './options.js';
import type { Terminal } from './terminal.js';

export const EXIT = { ok: 0, checkFailed: 1, badInput: 2 } as const;

export const COMMANDS = { report, calls, show, session, compare };

async function report(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = options.parseOptions(args, {
    html: { type: 'string' },
    'no-bodies': { type: 'boolean' },
    'trace-url': { type: 'string' },
    'fail-under': { type: 'string' },
  });
  if (values.help) return done(terminal, HELP.report);
  const { html } = values;
  const filter = options.filterFrom(values);
  const minimumHealth = options.healthFrom(values['fail-under']);
  const pageOptions = { withBodies: !values['no-bodies'], traceLink: options.traceLinkFrom(values['trace-url']) };
  if (html === undefined && (values['no-bodies'] || pageOptions.traceLink)) {
    terminal.warn(['--no-bodies and --trace-url change only the page that --html writes.']);
  }
  // `report --html spans/*.jsonl` would otherwise write the page over the first span file.
  if (html !== undefined && SPAN_FILE.test(html)) {
    throw new UserError(`--html takes the name of the page to write, and ${html} looks like a span file.`);
  }

  const traffic = await read(positionals, values, terminal, (input) => readTraffic(input, filter, html !== undefined));
  const built = reportOn(traffic);
  if (html !== undefined) await writePage(html, reportPage(built, traffic, pageOptions));
  await terminal.print(values.json ? jsonLines(built) : reportText(built));
  if (html !== undefined) terminal.warn([`Wrote ${html}`]);
  return minimumHealth === undefined ? EXIT.ok : checkHealth(built, minimumHealth, terminal);
}

async function calls(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = options.parseOptions(args, {
    retries: { type: 'boolean' },
    limit: { type: 'string' },
    cursor: { type: 'string' },
  });
  if (values.help) return done(terminal, HELP.calls);
  const filter = { ...options.filterFrom(values), onlyRetries: values.retries };
  const limit = options.limitFrom(values.limit) ?? DEFAULT_PAGE_SIZE;
  if (limit > MAX_PAGE_SIZE) terminal.warn([`A page holds at most ${MAX_PAGE_SIZE} calls; use the cursor for more.`]);

  const size = Math.min(limit, MAX_PAGE_SIZE);
  const page = await read(positionals, values, terminal, (input) => listCalls(input, filter, size, values.cursor));
  return done(terminal, values.json ? jsonLines(page) : callPageText(page));
}

async function show(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = options.parseOptions(args, {});
  if (values.help) return done(terminal, HELP.show);
  const filter = options.filterFrom(values);
  const id = positionals.pop();
  if (!id || positionals.length === 0) throw new UserError('show takes a source, then a span, trace or request id.');

  const call = await read(positionals, values, terminal, (input) => findCall(input, filter, id));
  return done(terminal, values.json ? jsonLines(call) : shownCallText(call));
}

async function session(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = options.parseOptions(args, {});
  if (values.help) return done(terminal, HELP.session);
  const filter = options.filterFrom(values);
  const id = positionals.pop();
  if (!id || positionals.length === 0) throw new UserError('session takes a source, then a session or trace id.');

  const found = await read(positionals, values, terminal, (input) => findSession(input, filter, id));
  return done(terminal, values.json ? jsonLines(sessionJson(found)) : sessionText(found));
}

async function compare(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = options.parseOptions(args, {
    at: { type: 'string' },
    releases: { type: 'string' },
    'fail-on-worse': { type: 'boolean' },
  });
  if (values.help) return done(terminal, HELP.compare);
  const filter = options.filterFrom(values);
  const split = splitFrom(values.at, values.releases);

  const traffic = await read(positionals, values, terminal, (input) => readTraffic(input, filter));
  const comparison = compareTraffic(traffic, split);
  await terminal.print(values.json ? jsonLines(comparison) : comparisonText(comparison));
  return values['fail-on-worse'] ? checkChanges(comparison, terminal) : EXIT.ok;
}

function splitFrom(at: string | undefined, releases: string | undefined): Split {
  const atMs = options.timeFrom('--at', at);
  if (atMs !== undefined && releases === undefined) return { atMs };
  if (atMs === undefined && releases !== undefined) return { releases: options.releasesFrom(releases) };
  throw new UserError('compare takes either --at <time> or --releases <before>,<after>.');
}

function read<T>(
  positionals: readonly string[],
  values: options.CommonValues,
  terminal: Terminal,
  reader: (input: Input) => Promise<T>,
): Promise<T> {
  const sources = options.sourcesFrom(positionals);
  const headers = options.headersFrom(values.header, terminal.process.env);
  return terminal.withProgress((onProgress) =>
    reader({ sources, headers, stdin: () => terminal.process.stdin, onProgress }),
  );
}

async function done(terminal: Terminal, lines: readonly string[]): Promise<number> {
  await terminal.print(lines);
  return EXIT.ok;
}

async function writePage(path: string, page: string): Promise<void> {
  await writeFile(path, page).catch((error: unknown) => {
    throw new UserError(`Cannot write ${path}: ${reasonOf(error)}`);
  });
}

function checkHealth({ tools }: Report, minimum: number, terminal: Terminal): number {
  if (tools.every(({ health }) => health === null)) {
    terminal.warn([`--fail-under checked nothing: no tool has the ${MIN_CALLS_TO_SCORE} calls needed for a score.`]);
  }
  const failing = tools.filter(({ health }) => health !== null && health < minimum);
  if (failing.length === 0) return EXIT.ok;
  const nameOf = namer(tools);
  terminal.warn([`Health under ${minimum}: ${failing.map((tool) => `${nameOf(tool)} (${tool.health})`).join(', ')}`]);
  return EXIT.checkFailed;
}

function checkChanges({ changes, compared_tools }: Comparison, terminal: Terminal): number {
  if (compared_tools === 0) terminal.warn(['--fail-on-worse had too few calls to compare any tool.']);
  const worse = changes.filter((change) => change.worse);
  if (worse.length === 0) return EXIT.ok;
  terminal.warn([`Worse: ${worse.map(({ tool, measure }) => `${tool} (${measure})`).join(', ')}`]);
  return EXIT.checkFailed;
}
