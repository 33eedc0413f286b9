import { durationMs, toolOf, type Call } from '../call.js';
import type { ArgumentDigest } from '../input/argument-digest.js';
import { kindOfMethod, type Kind } from '../input/batch.js';
import { unpack, type Ending, type Entry, type Ids, type Route } from '../input/entry.js';
import { NO_FINGERPRINT } from '../input/fingerprint.js';
import { LabelColumn, NumberColumn, Numbering, SizeColumn, TextColumn } from './columns.js';
import { ENDING, marksOf, whyUnjudged } from './marks.js';

/** Tools of one name on different servers are different tools. */
export interface ToolName {
  readonly tool: string;
  readonly server: string | null;
}

export interface NamedRoute extends Route {
  readonly kind: Kind;
  /** One object for each tool, so it serves as a key. These two are set by `nameRoutes`. */
  name: ToolName;
  /** The server's name, or else its service's. */
  host: string | null;
}

export const UNCHANGED = 'unchanged';
const MOST_SPARE_ROWS = 1024;

/** Every span that a question needs, without its bodies, in about 240 bytes each. */
export class Table {
  readonly route = new LabelColumn((packed = ''): NamedRoute => {
    const route = unpack('route', packed);
    const name = { tool: toolOf(route), server: route.serverName ?? null };
    return Object.assign(route, { kind: kindOfMethod(route.method), name, host: null });
  });
  readonly ending = new LabelColumn((packed = ''): Ending & { readonly marks: number } => {
    const ending = unpack('ending', packed);
    return Object.assign(ending, { marks: marksOf(ending) });
  });
  readonly caller = LabelColumn.ofTexts();
  readonly hashKeyId = LabelColumn.ofTexts();
  readonly marks = new NumberColumn();
  readonly startMs = new NumberColumn(Float64Array);
  readonly endMs = new NumberColumn(Float64Array);
  readonly responseBytes = new SizeColumn();
  readonly textBytes = new SizeColumn();
  readonly mediaBytes = new SizeColumn();
  /** Equal for equal answers. */
  readonly answer = new NumberColumn();

  /** Numbers the values of the next four columns, in which 0 is none. */
  readonly groups = new Numbering();
  /** Where one call can repeat another. */
  readonly scope = new NumberColumn();
  readonly session = new NumberColumn();
  readonly conversation = new NumberColumn();
  readonly localTrace = new NumberColumn();
  readonly keys = {
    spanId: new NumberColumn(),
    traceId: new NumberColumn(),
    requestId: new NumberColumn(),
    jsonRpcId: new NumberColumn(),
  };

  /** Numbers calls to one tool, with the same arguments, in one scope or in none. */
  readonly sameCalls = new Numbering();
  readonly sameCall = new NumberColumn();

  /** For a retry, the row of the call that went wrong. */
  readonly retried = new NumberColumn();
  /** For a call whose retry worked: `UNCHANGED`, or the `Difference` of their arguments as JSON. */
  readonly fixedBy = LabelColumn.ofTexts();

  readonly #identities = new Numbering();
  readonly #rowOfIdentity = new NumberColumn();
  /** By a tool's name: the rows that are set aside for it, and how many it has had. */
  readonly #spare = new Map<string, { next: number; end: number; taken: number }>();
  #length = 0;
  readonly #requestBytes = new SizeColumn();
  readonly #fieldNames = LabelColumn.ofTexts();
  /** The ids, which begin with the span's and the trace's, and then the digests of the arguments. */
  readonly #texts = new TextColumn();

  /** Above every row. Some rows below it are not in use. */
  get length(): number {
    return this.#length;
  }

  rowOf(identity: number): number | undefined {
    const number = this.#identities.find(identity);
    return number === 0 ? undefined : this.#rowOfIdentity.at(number);
  }

  /** Of a span that is not there yet. Returns its row. */
  add(entry: Entry): number {
    const code = this.route.codeOf(entry.route);
    const { tool } = (this.route.labels[code] as NamedRoute).name;
    const row = this.#rowFor(tool);
    this.#rowOfIdentity.set(this.#identities.add(entry.identity), row);
    this.route.codes.set(row, code);
    this.caller.set(row, entry.callerId);
    this.hashKeyId.set(row, entry.hashKeyId);
    this.startMs.set(row, entry.startMs);
    this.sameCall.set(row, this.sameCalls.add(entry.sameCall));
    this.answer.set(row, entry.answer);
    this.scope.set(row, this.groups.add(entry.scope));
    this.session.set(row, this.groups.add(entry.session));
    if (entry.conversation !== NO_FINGERPRINT) this.conversation.set(row, this.groups.add(entry.conversation));
    if (entry.localTrace !== NO_FINGERPRINT) this.localTrace.set(row, this.groups.add(entry.localTrace));
    this.keys.spanId.set(row, entry.spanId);
    this.keys.traceId.set(row, entry.traceId);
    this.keys.requestId.set(row, entry.requestId);
    this.keys.jsonRpcId.set(row, entry.jsonRpcId);
    this.#requestBytes.set(row, entry.requestBytes);
    this.#fieldNames.set(row, entry.fieldNames);
    this.#texts.set(row, entry.ids + entry.fieldDigests);
    this.marks.set(row, whyUnjudged(entry.sameCall !== NO_FINGERPRINT, tool, entry.scope !== NO_FINGERPRINT));
    this.setEnd(row, entry);
    return row;
  }

  setEnd(row: number, end: Pick<Entry, 'ending' | 'endMs' | 'responseBytes' | 'textBytes' | 'mediaBytes'>): void {
    this.ending.set(row, end.ending);
    this.marks.set(row, (this.marks.at(row) & ~ENDING) | this.ending.at(row).marks);
    this.endMs.set(row, end.endMs);
    this.responseBytes.set(row, end.responseBytes);
    this.textBytes.set(row, end.textBytes);
    this.mediaBytes.set(row, end.mediaBytes);
  }

  ids(row: number): Ids {
    return unpack('ids', this.packedIds(row));
  }

  /** A list in JSON, which is quicker to search than to parse. */
  packedIds(row: number): string {
    const text = this.#texts.at(row);
    return text.slice(0, text.lastIndexOf(']') + 1);
  }

  argumentDigest(row: number): ArgumentDigest {
    const text = this.#texts.at(row);
    return { names: this.#fieldNames.at(row), digests: text.slice(text.lastIndexOf(']') + 1) };
  }

  /** Without its bodies. */
  call(row: number): Call {
    const known = (size: SizeColumn): number | undefined => (Number.isNaN(size.at(row)) ? undefined : size.at(row));
    return {
      ...this.route.at(row),
      ...this.ending.at(row),
      ...this.ids(row),
      kind: 'server',
      name: '',
      parentSpanId: '',
      callerId: this.caller.at(row),
      hashKeyId: this.hashKeyId.at(row),
      startMs: this.startMs.at(row),
      endMs: this.endMs.at(row),
      requestBytes: known(this.#requestBytes),
      responseBytes: known(this.responseBytes),
      textBytes: known(this.textBytes),
      mediaBytes: known(this.mediaBytes),
    } as Call;
  }

  durationMs(row: number): number {
    return durationMs(this.startMs.at(row), this.endMs.at(row));
  }

  time(row: number): string {
    return new Date(this.startMs.at(row)).toISOString();
  }

  /** What the model read. Spans from before that was recorded have only the size of the whole response. */
  contextBytes(row: number): number {
    const textBytes = this.textBytes.at(row);
    return Number.isNaN(textBytes) ? this.responseBytes.at(row) : textBytes;
  }

  /** The conversation, or else the session. 0 for neither. */
  visit(row: number): number {
    return this.conversation.at(row) || this.session.at(row);
  }

  /** Most questions pass over one tool's calls after another's, which is several times quicker if they lie together. */
  #rowFor(tool: string): number {
    const spare = this.#spare.get(tool) ?? { next: 0, end: 0, taken: 0 };
    if (spare.next === spare.end) {
      spare.next = this.#length;
      spare.end = this.#length += Math.min(1 + (spare.taken >> 3), MOST_SPARE_ROWS);
      this.#spare.set(tool, spare);
    }
    spare.taken += 1;
    return spare.next++;
  }

  /** Orders rows by time, and the same way in whatever order they were read. */
  readonly earlierFirst = (a: number, b: number): number =>
    this.startMs.at(a) - this.startMs.at(b) || this.#texts.compare(b, a);
}
