import type { Rows } from '../../call-table.js';
import { scopeOf, type Call } from '../../call.js';
import { failureInWords } from '../../failure-kind.js';
import { fingerprint, identityOf, NO_FINGERPRINT } from '../../fingerprint.js';
import { count, counted, duration, shortened } from '../../format.js';
import { groupBy } from '../../statistics.js';
import type { Traffic } from '../../traffic.js';
import * as say from '../sentences.js';
import { markup, type Markup } from './markup.js';
import { endingClass } from './sample-call.js';

const MOST_STEPS = 30;
const LONGEST_ARGUMENTS = 200;

/** The calls around each sample call. They come from the table, with the arguments of those that were kept whole. */
export class Sessions {
  readonly #traffic: Traffic;
  readonly #rowsOfScope: Map<number, Rows>;
  readonly #argumentsOf: Map<number, string | undefined>;

  constructor(traffic: Traffic, withBodies: boolean) {
    const { table, distinct, samples } = traffic;
    const scopes = new Set(samples.examples().map((call) => fingerprint(scopeOf(call))));
    scopes.delete(NO_FINGERPRINT);
    const rows = distinct.filter((row) => scopes.has(table.scope.at(row))).sort(table.earlierFirst);
    this.#traffic = traffic;
    this.#rowsOfScope = groupBy(rows, (row) => table.scope.at(row));
    this.#argumentsOf = new Map(withBodies ? samples.all().map((call) => [identityOf(call), call.arguments]) : []);
  }

  /** With the template that it opens. False for a call that belongs to no conversation. */
  button(call: Call, row: number, id: string): Markup | false {
    const { table } = this.#traffic;
    const rows = this.#rowsOfScope.get(table.scope.at(row));
    if (!rows) return false;
    const first = Math.max(0, Math.min(rows.indexOf(row) - MOST_STEPS / 2, rows.length - MOST_STEPS));
    const shown = rows.slice(first, first + MOST_STEPS);
    const pauses = table.pausesMs(shown);
    const steps = shown.map((step, index) => this.#step(step, index, pauses[index] ?? 0));

    const { title, command } = namesOf(call);
    const part = shown.length < rows.length && `Calls ${count(first + 1)} to ${count(first + shown.length)} of `;
    return markup`<button class="link" data-session="${id}" data-step="${shown.indexOf(row)}">Open its session</button>
<template id="${id}"><h2>${title}</h2><small>${part}${counted(rows.length, 'call')}, in UTC</small>
<ol class="steps">${steps}</ol><small>In full: <code>mcp-spans ${command}</code></small></template>`;
  }

  #step(row: number, index: number, pauseMs: number): Markup {
    const { table, verdicts } = this.#traffic;
    const [trouble, failure] = [table.trouble.at(row), table.failureDetails(row)];
    const args = this.#argumentsOf.get(table.identity.at(row));
    const time = new Date(table.startMs.at(row)).toISOString().slice(11, 23);
    const ending = say.endingInWords(table.outcome.at(row), trouble, verdicts.retry[row]);
    return markup`${pauseMs >= say.SHORTEST_PAUSE_MS && markup`<li class="pause">${say.pauseInWords(pauseMs)}</li>`}
<li data-step="${index}"><time>${time}</time> <b>${table.tool.at(row)}</b> <span class="${endingClass(trouble)}">${ending}</span>
<small>${duration(table.durationMs(row))}</small>${args !== undefined && markup`<code>${shortened(args, LONGEST_ARGUMENTS)}</code>`}
${failure !== undefined && markup`<q>${failureInWords(failure)}</q>`}</li>`;
  }
}

function namesOf({ sessionId, retryScope, callerId, traceId }: Call): { title: string; command: string } {
  if (sessionId !== undefined) return { title: `Session ${sessionId}`, command: `session <source> ${sessionId}` };
  if (retryScope === 'caller') return { title: `Caller ${callerId}`, command: `calls <source> --caller ${callerId}` };
  return { title: `Trace ${traceId}`, command: `session <source> ${traceId}` };
}
