import { writeFile } from 'node:fs/promises';
import { UNKNOWN_TOOL } from '../methods/outcome.js';
import { namer } from '../report/analysis/naming.js';
import type { Report } from '../report/analysis/report.js';
import { COST_PENALTY, MIN_CALLS_TO_SCORE } from '../report/analysis/tools.js';
import { SPAN_FILE } from '../report/input/folders.js';
import { text, type Parameter } from '../report/queries/parameter.js';
import { reasonOf, UserError } from '../user-error.js';
import { EXIT, questionCommand } from './command.js';
import { PAGE_FLAGS } from './page-flags.js';
import type { Terminal } from './terminal.js';

const html: Parameter<string> = {
  ...text('file', 'Also write a self-contained page with charts and sample calls'),
  parse(path) {
    // `report --html spans/*.jsonl` would otherwise write the page over the first span file.
    if (!SPAN_FILE.test(path)) return path;
    throw new UserError(`--html takes the name of the page to write, and ${path} looks like a span file.`);
  },
};

const failUnder: Parameter<number> = {
  ...text('n', "Exit with 1 if any tool's health is under n (0 to 100)"),
  parse(given) {
    if (/^\d+(?:\.\d+)?$/.test(given) && Number(given) <= 100) return Number(given);
    throw new UserError(`--fail-under takes a health score from 0 to 100, not "${given}".`);
  },
};

export const report = questionCommand('report', {
  about: `Findings, what cost the most calls and sessions first, then figures for each server
and tool. A tool with ${MIN_CALLS_TO_SCORE} or more calls, or in an outage, gets a health score:

  100 x mean(share that did not fail, share that helped)
      x (1 - ${COST_PENALTY} x share of calls over 2 s) x (1 - ${COST_PENALTY} x share over 10 KB)

The share that helped is first-call success, or the share of all calls that
did not fail, get cancelled or come back empty if that is lower. A tool in an
outage scores no more than the calls of that outage.`,
  flags: {
    html,
    ...PAGE_FLAGS,
    fail_under: failUnder,
  },
  async run(invocation) {
    const { terminal } = invocation;
    const { html: path, no_bodies: noBodies, trace_url: traceUrl, fail_under: minimumHealth } = invocation.flags;
    const asked = invocation.ask();
    if (path === undefined && (noBodies || traceUrl)) {
      terminal.warn(['--no-bodies and --trace-url change only the page that --html writes.']);
    }
    const withBodies = path !== undefined && !noBodies;
    const { store } = await invocation.open(asked, { keepsBodies: withBodies });
    const door = { store, withBodies };
    const answer = asked.answer(door);
    if (path !== undefined) {
      const { savedPage } = await import('../page/saved/page.js');
      await writePage(path, savedPage(answer, asked.traffic(door), traceUrl));
    }
    await invocation.print(asked, answer);
    if (path !== undefined) terminal.warn([`Wrote ${path}`]);
    return minimumHealth === undefined ? EXIT.ok : checkHealth(answer, minimumHealth, terminal);
  },
});

async function writePage(path: string, page: string): Promise<void> {
  await writeFile(path, page).catch((error: unknown) => {
    throw new UserError(`Cannot write ${path}: ${reasonOf(error)}`);
  });
}

function checkHealth({ tools, findings }: Report, minimum: number, terminal: Terminal): number {
  // These calls have no tool to score, and all of them failed.
  const unscored = findings.find(({ tool, kind }) => tool === UNKNOWN_TOOL && kind === 'errors');
  if (unscored && minimum > 0) {
    terminal.warn([`Health under ${minimum}: ${unscored.message}`]);
    return EXIT.checkFailed;
  }
  if (tools.every(({ health }) => health === null)) {
    terminal.warn([`--fail-under checked nothing: no tool has the ${MIN_CALLS_TO_SCORE} calls needed for a score.`]);
  }
  const failing = tools.filter(({ health }) => health !== null && health < minimum);
  if (failing.length === 0) return EXIT.ok;
  const nameOf = namer(tools);
  terminal.warn([`Health under ${minimum}: ${failing.map((tool) => `${nameOf(tool)} (${tool.health})`).join(', ')}`]);
  return EXIT.checkFailed;
}
