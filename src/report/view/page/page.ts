import { createHash } from 'node:crypto';
import type { Finding, FindingGroup } from '../../analysis/findings/findings.js';
import { namer } from '../../analysis/naming.js';
import { releaseChanges } from '../../analysis/releases.js';
import type { Report } from '../../analysis/report.js';
import type { ToolReport } from '../../analysis/tools.js';
import type { Traffic } from '../../analysis/traffic.js';
import { count, duration, percent } from '../../format.js';
import { keyOfTool } from '../../store/names.js';
import type { ToolName } from '../../store/table.js';
import { filterLines, type Context, type Spelling } from '../context.js';
import { furtherFindings, MOST_GROUPS } from '../report-text.js';
import * as say from '../sentences.js';
import * as tables from '../tables.js';
import { charts } from './charts.js';
import { card, markup, Markup } from './markup.js';
import type { PageOptions } from './sample-call.js';
import { SCRIPT } from './script.js';
import { STYLE } from './style.js';
import { tableCard, tableMarkup } from './table.js';
import { ToolDetails } from './tool-details.js';

const GOOD_HEALTH = 90;
const FAIR_HEALTH = 70;
const MOST_TOOLS = 500;
const MOST_FINDINGS_IN_FULL = 5;
const MOST_ROWS = 50;

/** The id of a tool's row, if it has one. */
type RowIds = (tool: ToolName) => string | undefined;

/** One file that loads nothing. Its policy admits only its own script and style, should escaping ever fail. */
export function reportPage(report: Report & Context, traffic: Traffic, options: PageOptions, spell: Spelling): string {
  const policy = `default-src 'none'; style-src ${digest(STYLE)}; script-src ${digest(SCRIPT)}`;
  const ids = new Map(report.tools.slice(0, MOST_TOOLS).map((tool, index) => [keyOfTool(tool), `tool-${index}`]));
  const idOf: RowIds = (tool) => ids.get(keyOfTool(tool));
  const { timeline, releases, resources, prompts } = report;
  const notes = say.reportNotes(report).map((note) => markup`<li>${note}</li>`);
  const overview = timeline && [totals(report), charts(timeline, releaseChanges(releases))];
  const filter = [...filterLines(report, spell), ...say.basisOfFindings(report)].map((line) => markup`<p>${line}</p>`);
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>MCP tool report</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header><h1>MCP tool report</h1><p>${say.headline(report)}</p>${filter}</header>
<main>
${(timeline !== null || report.findings.length > 0) && findings(report, idOf)}
${overview ? [overview, toolCard(report, new ToolDetails(report, traffic, options), idOf)] : false}
${tableCard(tables.serverTable(report), { mostRows: MOST_ROWS, words: ({ server }) => [server] })}
${failureCard(report, idOf)}
${tableCard(tables.readTable('Resource', resources), { mostRows: MOST_ROWS, words: ({ name, server }) => [name, server] })}
${tableCard(tables.readTable('Prompt', prompts), { mostRows: MOST_ROWS, words: ({ name, server }) => [name, server] })}
<div class="pair">
${contextCard(report)}
${tableCard(tables.transitionTable(report), { words: ({ from, to }) => [from, to] })}
${tableCard(tables.clientTable(report))}
${tableCard(tables.callerTable(report))}
${tableCard(tables.releaseTable(report))}
${card('Tools never called', markup`<p>${say.deadToolsSentence(report)}</p>`)}
${notes.length > 0 && card('Notes', markup`<ul>${notes}</ul>`)}
</div>
</main>
<dialog aria-label="Session"><form method="dialog"><button class="link">Close</button></form><div></div></dialog>
<script>${new Markup(SCRIPT)}</script>
</body>
</html>
`.source;
}

function findings(report: Report, idOf: RowIds): Markup {
  const at = (index: number): Finding => report.findings[index] as Finding;
  const paragraph = ({ tool, server, message, advice, example_span_id: example }: Finding): Markup => {
    const isLinked = tool !== null && message.startsWith(tool);
    const words = isLinked ? [toolLink(idOf({ tool, server }), tool), message.slice(tool.length)] : message;
    return markup`<div><span class="message">${words}</span> <small>${advice}${example !== undefined && ` Example: ${example}`}</small></div>`;
  };
  const item = (group: FindingGroup): Markup => {
    const named = [...group.findings.slice(MOST_FINDINGS_IN_FULL), ...group.restated].map(at);
    const also = named.length > 0 && markup`<small>${say.alsoSentence(named)}</small>`;
    return markup`<li>${group.findings.slice(0, MOST_FINDINGS_IN_FULL).map(at).map(paragraph)}${also}</li>`;
  };
  const groups = report.finding_groups;
  const rest = groups.length > MOST_GROUPS && markup`<small>${furtherFindings(report)}</small>`;
  const list = markup`<ol>${groups.slice(0, MOST_GROUPS).map(item)}</ol>${rest}`;
  return card('Findings', groups.length > 0 ? list : markup`<p>${say.noFindings(report)}</p>`);
}

function totals({ totals: all }: Report): Markup {
  const tiles = Object.entries({
    Calls: count(all.calls),
    'First-call success': percent(all.first_call_success),
    Errors: percent(all.error_rate),
    ...(all.unflagged_errors > 0 && { Unflagged: percent(all.unflagged_errors / all.calls) }),
    ...(all.cancelled > 0 && { Cancelled: percent(all.cancelled_rate) }),
    Retries: percent(tables.retryRateOf(all)),
    Empty: percent(tables.emptyRateOf(all)),
    'p95 latency': duration(all.p95_ms),
  }).map(([label, value]) => markup`<div class="card"><dt>${label}</dt><dd>${value}</dd></div>`);
  return markup`<dl class="totals">${tiles}</dl>`;
}

function toolCard(report: Report, details: ToolDetails, idOf: RowIds): Markup {
  const withServer = report.tools.some(({ server }) => server !== null);
  const all = tables.toolTable(report, withServer);
  const shown = all.rows.slice(0, MOST_TOOLS);
  const table = tableMarkup(all, {
    mostRows: MOST_TOOLS,
    cells: { Tool: ({ tool }) => markup`<button aria-expanded="false">${tool}</button>`, Health: score },
    attributes: (tool) => markup` class="tool" id="${idOf(tool) ?? ''}"`,
    words: ({ tool, server, failures }) => [tool, server, ...failures.slice(0, 3).flatMap(wordsOfFailure)],
    legend: say.TABLE_LEGEND,
  });
  const templates = shown.map((tool, index) => {
    const id = idOf(tool) ?? '';
    return markup`<template id="${id}-detail">${details.of(tool, id, shown.length - index)}</template>\n`;
  });
  return markup`<section class="card"><div class="heading"><h2>${all.title}</h2><small id="shown" role="status"></small>
<input id="filter" type="search" placeholder="Filter by tool, server or error" aria-label="Filter"></div>${table}${templates}</section>`;
}

function failureCard(report: Report, idOf: RowIds): Markup | false {
  const nameOf = namer(report.tools);
  return tableCard(tables.failureTable(report, 'page'), {
    mostRows: MOST_ROWS,
    cells: { Tool: (failure) => toolLink(idOf(failure), nameOf(failure)) },
    words: (failure) => [failure.tool, failure.server, ...wordsOfFailure(failure)],
  });
}

function wordsOfFailure({ reason, outline, cause }: ToolReport['failures'][number]): (string | null)[] {
  return [reason, outline ?? cause];
}

function contextCard({ tools, totals: all }: Report): Markup | false {
  const sorted = tools
    .filter((tool) => tool.estimated_tokens > 0)
    .sort((a, b) => b.estimated_tokens - a.estimated_tokens);
  const shareOf = (tool: ToolReport): number => tool.text_bytes / all.text_bytes;
  const columns: tables.Column<ToolReport>[] = [
    { title: 'Tool', text: namer(tools) },
    tables.numeric('Share', shareOf, percent),
    tables.numeric('Tokens', (tool) => tool.estimated_tokens, count),
  ];
  const bar = (tool: ToolReport): Markup =>
    markup`<svg class="bar" aria-hidden="true"><rect width="${(100 * shareOf(tool)).toFixed(1)}%" height="10" rx="2"/></svg>
<span>${percent(shareOf(tool))}</span>`;
  return tableCard(
    { title: 'Total context by tool', columns, rows: sorted },
    { cells: { Share: bar }, words: ({ tool, server }) => [tool, server] },
  );
}

function toolLink(id: string | undefined, name: string): Markup {
  return id ? markup`<button class="link" data-tool="${id}">${name}</button>` : markup`${name}`;
}

function score({ health }: ToolReport): Markup | false {
  if (health === null) return false;
  const grade = health >= GOOD_HEALTH ? 'good' : health >= FAIR_HEALTH ? 'fair' : 'poor';
  return markup`<span class="score ${grade}">${health}</span>`;
}

function digest(inline: string): string {
  return `'sha256-${createHash('sha256').update(inline).digest('base64')}'`;
}
