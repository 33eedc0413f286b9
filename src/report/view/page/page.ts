import { createHash } from 'node:crypto';
import type { Finding } from '../../findings.js';
import { count, duration, percent } from '../../format.js';
import { laterReleases } from '../../releases.js';
import type { Report } from '../../report.js';
import { keyOf, namer, type ToolName } from '../../tool-rows.js';
import type { ToolReport } from '../../tools.js';
import type { Traffic } from '../../traffic.js';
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
const MOST_FINDINGS = 50;

/** The id of a tool's row, if it has one. */
type RowIds = (tool: ToolName) => string | undefined;

/** One file that loads nothing. Its policy admits only its own script and style, should escaping ever fail. */
export function reportPage(report: Report, traffic: Traffic, options: PageOptions): string {
  const policy = `default-src 'none'; style-src ${digest(STYLE)}; script-src ${digest(SCRIPT)}`;
  const ids = new Map(report.tools.slice(0, MOST_TOOLS).map((tool, index) => [keyOf(tool), `tool-${index}`]));
  const idOf: RowIds = (tool) => ids.get(keyOf(tool));
  const { timeline, releases, resources, prompts } = report;
  const notes = say.reportNotes(report).map((note) => markup`<li>${note}</li>`);
  const overview = timeline && [findings(report, idOf), totals(report), charts(timeline, laterReleases(releases))];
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
<header><h1>MCP tool report</h1><p>${say.headline(report)}</p></header>
<main>
${overview ? [overview, toolCard(report, new ToolDetails(report, traffic, options), idOf)] : false}
${failureCard(report, idOf)}
${tableCard(tables.readTable('Resource', resources), { words: ({ name, server }) => [name, server] })}
${tableCard(tables.readTable('Prompt', prompts), { words: ({ name, server }) => [name, server] })}
<div class="pair">
${contextCard(report)}
${tableCard(tables.transitionTable(report), { words: ({ from, to }) => [from, to] })}
${tableCard(tables.clientTable(report))}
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
  const item = (finding: Finding): Markup => {
    const { tool, message } = finding;
    if (!message.startsWith(tool)) return markup`<li>${message}</li>`;
    return markup`<li>${toolLink(idOf(finding), tool)}${message.slice(tool.length)}</li>`;
  };
  const items = report.findings.slice(0, MOST_FINDINGS).map(item);
  const omitted = report.findings.length - items.length;
  const list = markup`<ol>${items}</ol>${omitted > 0 && markup`<small>${say.omittedSentence(omitted)}</small>`}`;
  return card('Findings', items.length > 0 ? list : markup`<p>${say.noFindings(report)}</p>`);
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
  const { title, rows, columns } = tables.toolTable(report, withServer);
  const shown = tables.cutTable(title, rows, columns, MOST_TOOLS);
  const table = tableMarkup(shown, {
    cells: { Tool: ({ tool }) => markup`<button aria-expanded="false">${tool}</button>`, Health: score },
    attributes: (tool) => markup` class="tool" id="${idOf(tool) ?? ''}"`,
    words: ({ tool, server, failures }) => [tool, server, ...failures.slice(0, 3).flatMap(wordsOfFailure)],
    legend: say.TABLE_LEGEND,
  });
  const templates = shown.rows.map((tool, index) => {
    const id = idOf(tool) ?? '';
    return markup`<template id="${id}-detail">${details.of(tool, id, shown.rows.length - index)}</template>\n`;
  });
  return markup`<section class="card"><div class="heading"><h2>${title}</h2><small id="shown" role="status"></small>
<input id="filter" type="search" placeholder="Filter by tool, server or error" aria-label="Filter"></div>${table}${templates}</section>`;
}

function failureCard(report: Report, idOf: RowIds): Markup | false {
  const nameOf = namer(report.tools);
  return tableCard(tables.failureTable(report, 'page'), {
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
  const table = tables.cutTable('Total context by tool', sorted, [
    { title: 'Tool', text: namer(tools) },
    tables.numeric('Share', shareOf, percent),
    tables.numeric('Tokens', (tool) => tool.estimated_tokens, count),
  ]);
  const bar = (tool: ToolReport): Markup =>
    markup`<svg class="bar" aria-hidden="true"><rect width="${(100 * shareOf(tool)).toFixed(1)}%" height="10" rx="2"/></svg>
<span>${percent(shareOf(tool))}</span>`;
  return tableCard(table, { cells: { Share: bar }, words: ({ tool, server }) => [tool, server] });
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
