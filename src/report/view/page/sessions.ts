import { callDetails, failureIn, type CallDetail } from '../../analysis/call-json.js';
import { startAround, stepsOf, type Step } from '../../analysis/session.js';
import type { Traffic } from '../../analysis/traffic.js';
import { failureInWords } from '../../failure-kind.js';
import { count, counted, duration } from '../../format.js';
import { first, groupByNumber, numbersOf, where, type Rows } from '../../store/rows.js';
import { argumentsInBrief } from '../call-text.js';
import * as say from '../sentences.js';
import { markup, type Markup } from './markup.js';
import { endingClass } from './sample-call.js';

const MOST_STEPS = 30;

/** The calls around each sample call. */
export class Sessions {
  readonly #traffic: Traffic;
  readonly #rowsOfScope: Map<number, Rows>;

  constructor(traffic: Traffic, samples: readonly number[]) {
    const { scope, groups } = traffic.table;
    const scopes = new Set(samples.map((row) => scope.at(row)));
    const rows = where(traffic.selected('call', {}), (row) => scopes.has(scope.at(row)));
    const grouped = [
      ...groupByNumber(
        rows,
        numbersOf(rows, (row) => scope.at(row)),
        groups.size,
      ),
    ];
    this.#traffic = traffic;
    this.#rowsOfScope = new Map(grouped.map((own) => [scope.at(first(own)), own]));
  }

  /** With the template that it opens. False for a call that belongs to no conversation. */
  button(call: CallDetail, row: number, id: string): Markup | false {
    const { table } = this.#traffic;
    const rows = this.#rowsOfScope.get(table.scope.at(row));
    if (!rows) return false;
    const start = startAround(rows.indexOf(row), MOST_STEPS, rows.length);
    const shown = rows.subarray(start, start + MOST_STEPS);
    const steps = stepsOf(table, shown, shown);
    const items = callDetails(this.#traffic, [...shown]).map((one, index) =>
      stepItem(one, steps[index] as Step, index),
    );

    const { title, command } = namesOf(call, table.localTrace.at(row) !== 0);
    const part = shown.length < rows.length && `Calls ${count(start + 1)} to ${count(start + shown.length)} of `;
    return markup`<button class="link" data-session="${id}" data-step="${shown.indexOf(row)}">Open its session</button>
<template id="${id}"><h2>${title}</h2><small>${part}${counted(rows.length, 'call')}, in UTC</small>
<ol class="steps">${items}</ol><small>In full: <code>mcp-spans ${command}</code></small></template>`;
  }
}

function stepItem(call: CallDetail, { retry, pause_ms }: Step, index: number): Markup {
  const failure = failureIn(call);
  return markup`${pause_ms >= say.SHORTEST_PAUSE_MS && markup`<li class="pause">${say.pauseInWords(pause_ms)}</li>`}
<li data-step="${index}"><time>${call.time.slice(11, 23)}</time> <b>${call.tool}</b> <span class="${endingClass(call)}">${say.endingInWords(call, retry)}</span>
<small>${duration(call.duration_ms)}</small>${call.arguments !== null && markup`<code>${argumentsInBrief(call.arguments)}</code>`}
${failure !== undefined && markup`<q>${failureInWords(failure)}</q>`}</li>`;
}

function namesOf(
  { session_id, conversation_id, caller, trace_id }: CallDetail,
  isTrace: boolean,
): { title: string; command: string } {
  const id = session_id ?? conversation_id;
  if (id !== null) return { title: `Session ${id}`, command: `session <source> ${id}` };
  if (isTrace) return { title: `Trace ${trace_id}`, command: `session <source> ${trace_id}` };
  return { title: `Caller ${caller}`, command: `calls <source> --caller ${caller}` };
}
