import { createHash } from 'node:crypto';
import type { Finding } from '../../findings.js';
import type { Report } from '../../report.js';
import { charts } from './charts.js';
import { count, duration, percent } from '../../format.js';
import { markup, Markup } from './markup.js';
import { SORT_SCRIPT, STYLE } from './page-assets.js';
import * as say from '../sentences.js';
import {
  clientTable,
  HEALTH_COLUMN,
  outcomeTable,
  retryRateOf,
  toolTable,
  transitionTable,
  type Column,
  type Table,
} from '../tables.js';

const GOOD_HEALTH = 90;
const FAIR_HEALTH = 70;

/** One file that loads nothing. Its policy admits only its own script and style, should escaping ever fail. */
export function reportPage(report: Report, _traffic: unknown, _options: unknown): string {
  const policy = `default-src 'none'; style-src ${digest(STYLE)}; script-src ${digest(SORT_SCRIPT)}`;
  const notes = say.reportNotes(report).map((note) => markup`<li>${note}</li>`);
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
${report.timeline !== null && [findings(report), totals(report), charts(report.timeline)]}
${table(toolTable(report), say.TABLE_LEGEND)}
<div class="pair">
${table(outcomeTable(report))}
${table(transitionTable(report))}
${table(clientTable(report))}
${card('Tools never called', markup`<p>${say.deadToolsSentence(report)}</p>`)}
</div>
${notes.length > 0 && card('Notes', markup`<ul>${notes}</ul>`)}
</main>
<script>${new Markup(SORT_SCRIPT)}</script>
</body>
</html>
`.source;
}

function findings(report: Report): Markup {
  const item = ({ tool, message }: Finding): Markup =>
    message.startsWith(tool)
      ? markup`<li><b>${tool}</b>${message.slice(tool.length)}</li>`
      : markup`<li>${message}</li>`;
  const items = report.findings.map(item);
  return card('Findings', items.length > 0 ? markup`<ol>${items}</ol>` : markup`<p>${say.noFindings(report)}</p>`);
}

function totals({ totals: all }: Report): Markup {
  const tiles = Object.entries({
    Calls: count(all.calls),
    'First-call success': percent(all.first_call_success),
    Errors: percent(all.error_rate),
    Retries: percent(retryRateOf(all)),
    Empty: percent(all.empty_rate),
    'p95 latency': duration(all.p95_ms),
  }).map(([label, value]) => markup`<div class="card"><dt>${label}</dt><dd>${value}</dd></div>`);
  return markup`<dl class="totals">${tiles}</dl>`;
}

function table<Row>({ title, columns, rows, omitted }: Table<Row>, legend?: string): Markup | false {
  if (rows.length === 0) return false;
  const headers = columns.map(
    (column) =>
      markup`<th scope="col" class="${column.value ? 'number' : 'name'}"><button>${column.title}</button></th>`,
  );
  const body = rows.map((row) => markup`<tr>${columns.map((column) => cell(column, row))}</tr>\n`);
  const footer = omitted > 0 ? say.omittedSentence(omitted) : legend;
  return card(
    title,
    markup`<table aria-label="${title}"><thead><tr>${headers}</tr></thead><tbody>${body}</tbody></table>
${footer !== undefined && markup`<small>${footer}</small>`}`,
  );
}

function cell<Row>(column: Column<Row>, row: Row): Markup {
  if (!column.value) return markup`<td>${column.text(row)}</td>`;
  const value = column.value(row);
  const content = column.title === HEALTH_COLUMN.title && value !== null ? score(value) : column.text(row);
  return markup`<td class="number" data-value="${value ?? ''}">${content}</td>`;
}

function score(health: number): Markup {
  const grade = health >= GOOD_HEALTH ? 'good' : health >= FAIR_HEALTH ? 'fair' : 'poor';
  return markup`<span class="score ${grade}">${health}</span>`;
}

function card(title: string, content: Markup): Markup {
  return markup`<section class="card"><h2>${title}</h2>${content}</section>`;
}

function digest(inline: string): string {
  return `'sha256-${createHash('sha256').update(inline).digest('base64')}'`;
}
