import type { CutText } from '../cut-text.js';
import type { FieldKind } from '../fields/field-kinds.js';
import { verdictOn } from '../fields/field-verdict.js';
import type { Fields } from '../fields/siblings.js';
import { isMarker, MARKER } from '../markers.js';
import { markerForNumber } from '../mask-value.js';
import type { Redaction } from '../redaction.js';
import type { FieldPlan } from './field-plans.js';
import { JsonOutput } from './json-output.js';
import { LIMITS } from './limits.js';
import { isPlain } from './plain-text.js';
import type { TextReader } from './text-reader.js';

const LONGEST_LOGIN = 39;
const MOST_PEOPLE = 40;
const RECORD_ID = /^[A-Za-z\d][\w.:-]{0,63}$/;

/** Writes a body's strings, numbers and keys, and keeps count of what that took away. */
export class ScalarWriter extends JsonOutput {
  truncated = false;
  /** Whether the output could read differently to a second pass, which then has to run. */
  unsettled = false;
  /** Nothing more is to be written. */
  isFull = false;
  /** Only what was written, so an id can never show what the body hides. */
  readonly recordIds: string[] = [];
  /** What stood for a person and may be a login. */
  readonly people: string[] = [];
  readonly #rules: Redaction;
  readonly #reader: TextReader;

  constructor(rules: Redaction, reader: TextReader) {
    super();
    this.#rules = rules;
    this.#reader = reader;
  }

  /** Most strings need no reading. Gives false, and writes nothing, for one that does. */
  addUnread(text: string, kind: FieldKind, field: FieldPlan): boolean {
    if (kind === 'personal' || kind === 'person') this.#notePerson(text);
    if ((kind === 'secret' || kind === 'personal') && text.length <= LIMITS.bytes) {
      this.addVerbatim(isMarker(text) ? text : MARKER[kind === 'secret' ? kind : 'redacted']);
    } else if (field.keepsValues && this.#rules.extraPatterns.length === 0 && isPlain(text, kind)) {
      const verdict = verdictOn(kind, text);
      this.addVerbatim(verdict === 'inspect' || verdict === 'keep' ? this.#noted(text, field) : verdict);
    } else if (isMarker(text)) this.addVerbatim(text);
    else return false;
    return true;
  }

  addText(text: string, kind: FieldKind, field: FieldPlan): void {
    if (field.keepsValues) this.addString(this.#noted(this.#taken(this.#reader.value(text, kind), text), field));
    else this.addVerbatim(MARKER.redacted);
  }

  addNumber(value: number, kind: FieldKind, field: FieldPlan): void {
    if (!Number.isFinite(value)) return this.add('null');
    const marker = field.keepsValues ? markerForNumber(this.#rules, value, kind) : MARKER.redacted;
    if (marker) this.addVerbatim(marker);
    else this.add(Number.isInteger(value) ? this.#noted(String(value), field) : String(value));
  }

  /** For a key that its plan does not keep. `taken` has the names that other keys of the object were given. */
  addMaskedKey(object: Fields, key: string, taken: Set<string>): void {
    const masked = this.#taken(this.#reader.key(key), key);
    let name = masked;
    if (masked !== key) {
      for (let copy = 2; taken.has(name) || Object.hasOwn(object, name); copy++) name = `${masked}#${copy}`;
      taken.add(name);
      this.unsettled = true;
    }
    this.addString(name);
    this.add(':');
  }

  addCut(): void {
    this.truncated = true;
    this.addVerbatim(MARKER.cut);
  }

  /** The first text that could not be read is the last that is written. */
  #taken(read: CutText | undefined, source: string): string {
    if (!read) this.isFull = true;
    if (!read || read.wasCut) this.truncated = true;
    const text = read?.text ?? MARKER.cut;
    // Text with a mask inside may now read as JSON, as a label, or as no identifier.
    if (text !== source && !isMarker(text)) this.unsettled = true;
    return text;
  }

  #notePerson(text: string): void {
    if (text.length <= LONGEST_LOGIN && this.people.length < MOST_PEOPLE && !text.includes('@')) this.people.push(text);
  }

  #noted(written: string, field: FieldPlan): string {
    const ids = this.recordIds;
    const isWanted = field.holdsRecordIds && ids.length < LIMITS.recordIds;
    if (isWanted && RECORD_ID.test(written) && !ids.includes(written)) ids.push(written);
    return written;
  }
}
