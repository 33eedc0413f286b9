import type { Retry } from '../../../methods/retries.js';
import { failureIn, type CallDetail, type ListedCall } from '../../analysis/call-json.js';
import { failureInWords } from '../../failure-kind.js';
import { bytes, duration, jsonLines, shortened, timestamp } from '../../format.js';
import * as say from '../sentences.js';
import { markup, Markup, type Content } from './markup.js';

/** Twice what a span may hold, which leaves room for the indentation. */
const LONGEST_BODY = 8_192;
const LINE_BREAK = new Markup('\n');

export interface PageOptions {
  readonly withBodies: boolean;
  readonly traceLink: ((traceId: string) => string) | undefined;
}

export interface Sample {
  readonly call: CallDetail;
  /** Of its element. */
  readonly id: string;
  readonly retry: Retry | null;
  readonly sessionButton: Markup | false;
}

export function sampleCall({ call, id, retry, sessionButton }: Sample, { withBodies, traceLink }: PageOptions): Markup {
  const details = failureIn(call);
  const ending = markup`<b class="${endingClass(call)}">${say.endingInWords(call, retry)}</b>`;
  const failure = details !== undefined && markup`<span>${failureInWords(details)}</span>`;
  const link =
    traceLink && markup`<a href="${traceLink(call.trace_id)}" target="_blank" rel="noreferrer">Open its trace</a>`;
  const bodies = [
    body('Arguments', call.arguments, call.arguments_truncated),
    body('Result', call.result, call.result_truncated),
  ];
  return markup`<details id="${id}"><summary><time>${timestamp(call.time)}</time> ${ending} ${failure}
<small>${duration(call.duration_ms)}</small></summary><div class="call"><dl>${facts(call, withBodies)}</dl>
${withBodies && markup`<div class="pair">${bodies}</div>`}<nav>${sessionButton} ${link ?? false}</nav></div></details>`;
}

export function endingClass(call: ListedCall): string {
  return failureIn(call) || call.outcome === 'cancelled' ? 'poor' : call.is_empty ? 'fair' : 'good';
}

function facts(call: CallDetail, withBodies: boolean): Content {
  return Object.entries({
    Span: call.span_id,
    Trace: call.trace_id,
    Client: call.client,
    Release: call.release,
    Response: call.response_bytes === null ? null : bytes(call.response_bytes),
    'HTTP status': call.http_status_code ?? call.upstream_status,
    'Error code': call.error_code,
    Exception: call.exception_type,
    'Thrown at': call.thrown_at,
    'Invalid fields': call.invalid_fields.join(', '),
    // They are read from the bodies.
    Records: withBodies && call.record_ids.join(', '),
  }).map(([name, value]) => (value ? markup`<div><dt>${name}</dt><dd>${value}</dd></div>` : false));
}

function body(title: string, value: unknown, truncated: boolean): Markup | false {
  if (value === null) return false;
  const lines = shortened(jsonLines(value).join('\n'), LONGEST_BODY).split('\n');
  return markup`<div><small>${title}${truncated && ' (truncated)'}</small>
<pre tabindex="0">${lines.map((line) => [line, LINE_BREAK])}</pre></div>`;
}
