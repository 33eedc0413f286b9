import { durationMs, toolOf, type Call } from '../call.js';
import type { ArgumentDigest } from '../input/argument-digest.js';
import { kindOfMethod, type Kind } from '../input/batch.js';
import type { Entries } from '../input/entries.js';
import { pack, unpack, type Ending, type Ids, type Route } from '../input/parts.js';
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

  /** Returns the row of each, or -1 for one that is there already. */
  add({ length, columns, labels, lines }: Entries): Int32Array {
    const rows = new Int32Array(length).fill(-1);
    const coder = (column: LabelColumn<unknown>, places: Float64Array): ((at: number) => number) => {
      const codes = new Int32Array(labels.length).fill(-1);
      return (at) => {
        const place = places[at] as number;
        return (codes[place] as number) < 0 ? (codes[place] = column.codeOf(labels[place])) : (codes[place] as number);
      };
    };
    const [route, ending] = [coder(this.route, columns.route), coder(this.ending, columns.ending)];
    const [caller, hashKeyId] = [coder(this.caller, columns.callerId), coder(this.hashKeyId, columns.hashKeyId)];
    const fieldNames = coder(this.#fieldNames, columns.fieldNames);

    for (let at = 0; at < length; at++) {
      const known = this.#identities.size;
      const identity = this.#identities.add(columns.identity[at] as number);
      if (identity <= known) continue;
      const { tool } = (this.route.labels[route(at)] as NamedRoute).name;
      const row = (rows[at] = this.#rowFor(tool));
      this.#rowOfIdentity.set(identity, row);
      this.route.codes.set(row, route(at));
      this.ending.codes.set(row, ending(at));
      this.caller.codes.set(row, caller(at));
      this.hashKeyId.codes.set(row, hashKeyId(at));
      this.#fieldNames.codes.set(row, fieldNames(at));
      this.#setNumbers(row, columns, at);
      this.marks.set(
        row,
        this.ending.at(row).marks | whyUnjudged(this.sameCall.at(row) !== 0, tool, this.scope.at(row) !== 0),
      );
    }
    if (rows.some((row) => row >= 0)) this.#texts.setAll(rows, lines);
    return rows;
  }

  #setNumbers(row: number, columns: Entries['columns'], at: number): void {
    this.startMs.set(row, columns.startMs[at] as number);
    this.endMs.set(row, columns.endMs[at] as number);
    this.#requestBytes.set(row, columns.requestBytes[at] as number);
    this.responseBytes.set(row, columns.responseBytes[at] as number);
    this.textBytes.set(row, columns.textBytes[at] as number);
    this.mediaBytes.set(row, columns.mediaBytes[at] as number);
    this.answer.set(row, columns.answer[at] as number);
    this.sameCall.set(row, this.sameCalls.add(columns.sameCall[at] as number));
    this.scope.set(row, this.groups.add(columns.scope[at] as number));
    this.session.set(row, this.groups.add(columns.session[at] as number));
    this.conversation.set(row, this.groups.add(columns.conversation[at] as number));
    this.localTrace.set(row, this.groups.add(columns.localTrace[at] as number));
    this.keys.spanId.set(row, columns.spanId[at] as number);
    this.keys.traceId.set(row, columns.traceId[at] as number);
    this.keys.requestId.set(row, columns.requestId[at] as number);
    this.keys.jsonRpcId.set(row, columns.jsonRpcId[at] as number);
  }

  /** For the call of a task. */
  setEnd(row: number, end: Ending & Pick<Call, 'endMs' | 'responseBytes' | 'textBytes' | 'mediaBytes'>): void {
    this.ending.set(row, pack('ending', end));
    this.marks.set(row, (this.marks.at(row) & ~ENDING) | this.ending.at(row).marks);
    this.endMs.set(row, end.endMs);
    this.responseBytes.set(row, end.responseBytes ?? NaN);
    this.textBytes.set(row, end.textBytes ?? NaN);
    this.mediaBytes.set(row, end.mediaBytes ?? NaN);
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
