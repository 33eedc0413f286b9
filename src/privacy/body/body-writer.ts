import type { CutText } from '../cut-text.js';
import { mayBeJson } from '../embedded-json.js';
import type { FieldKind } from '../fields/field-kinds.js';
import { isSensitive, kindWithin, verdictOn } from '../fields/field-verdict.js';
import { isTextBlock, kindByPrevious, type Fields, type SiblingContext } from '../fields/siblings.js';
import { columnsFor, headerRowOf, kindOfColumn } from '../fields/tables.js';
import { isMarker, MARKER } from '../markers.js';
import { isPlain, markerForNumber } from '../mask-value.js';
import type { Redaction } from '../redaction.js';
import { FieldPlans, type FieldPlan } from './field-plans.js';
import { LIMITS } from './limits.js';
import type { TextReader } from './text-reader.js';

/** A count or a result of arithmetic. Longer numbers may be someone's. */
const BARE_NUMBER = /^-?\d{1,8}(?:\.\d{1,17})?\n?$/;
const RECORD_ID = /^(?:[A-Za-z\d][\w.:-]{0,63})$/;

/** The value as JSON would see it. */
function asJsonValue(value: object): unknown {
  if (ArrayBuffer.isView(value)) return MARKER.redacted;
  if (value instanceof String || value instanceof Number || value instanceof Boolean) return value.valueOf();
  const { toJSON } = value as { toJSON?: unknown };
  return typeof toJSON === 'function' ? toJSON.call(value) : value;
}

const hasNoJson = (value: unknown): boolean =>
  value === undefined || typeof value === 'function' || typeof value === 'symbol';

/** One pass that writes a value's scrubbed JSON, and stops when its room to write or to read is used up. */
export class BodyWriter {
  truncated = false;
  /** Whether the output could read differently to a second pass, which then has to run. */
  unsettled = false;
  /** Only what was written, so an id can never show what the body hides. */
  readonly recordIds: string[] = [];
  /** In characters. */
  room: number;
  #full = false;
  #embedding = 0;
  readonly #rules: Redaction;
  readonly #reader: TextReader;
  readonly #plans: FieldPlans;

  constructor(rules: Redaction, reader: TextReader, room: number) {
    this.#reader = reader;
    this.#rules = rules;
    this.#plans = FieldPlans.of(rules);
    this.room = room;
  }

  write(value: unknown, kind: FieldKind): string {
    this.#reader.startPass();
    return this.#value(value, kind, this.#plans.root, 0);
  }

  #value(raw: unknown, kind: FieldKind, field: FieldPlan, level: number, columns?: readonly unknown[]): string {
    const value = typeof raw === 'object' && raw !== null ? asJsonValue(raw) : raw;
    if (typeof value === 'string' || typeof value === 'bigint') return this.#string(String(value), kind, field);
    if (typeof value === 'number') return this.#number(value, kind, field);
    if (typeof value === 'boolean') return this.#spend(String(value));
    if (typeof value !== 'object' || value === null) return this.#spend('null');
    if (kind === 'secret' || kind === 'personal') return this.#verbatim(verdictOn(kind, ''));
    if (level >= LIMITS.levels) return this.#cut();
    this.room -= 2;
    if (!Array.isArray(value)) return this.#object(value as Fields, kind, level);
    return this.#list(value, kind, field, level, columns);
  }

  #string(text: string, kind: FieldKind, field: FieldPlan): string {
    // Most values take one of these two ways, which give what the rest would.
    if ((kind === 'secret' || kind === 'personal') && text.length <= LIMITS.bytes) {
      return this.#verbatim(isMarker(text) ? text : verdictOn(kind, text));
    }
    if (field.keepsValues && this.#rules.extraPatterns.length === 0 && isPlain(text, kind)) {
      const verdict = verdictOn(kind, text);
      return this.#verbatim(verdict === 'inspect' || verdict === 'keep' ? this.#noted(text, field) : verdict);
    }
    if (isMarker(text)) return this.#verbatim(text);
    const embedded = isSensitive(kind) ? undefined : this.#embedded(text, kind, field);
    if (embedded !== undefined) return embedded;
    if (!field.keepsValues) return this.#verbatim(MARKER.redacted);
    return this.#spend(JSON.stringify(this.#noted(this.#taken(this.#reader.value(text, kind), text), field)));
  }

  #number(value: number, kind: FieldKind, field: FieldPlan): string {
    if (!Number.isFinite(value)) return this.#spend('null');
    const marker = field.keepsValues ? markerForNumber(this.#rules, value, kind) : MARKER.redacted;
    if (marker) return this.#verbatim(marker);
    return this.#spend(
      field.holdsRecordIds && Number.isInteger(value) ? this.#noted(String(value), field) : String(value),
    );
  }

  /** JSON inside a string is scrubbed as data and stays a string, so the body keeps the shape that was sent. */
  #embedded(text: string, kind: FieldKind, field: FieldPlan): string | undefined {
    if (!mayBeJson(text)) return undefined;
    const parsed = this.#reader.parse(text);
    if (!parsed) return this.#reader.isSpent ? this.#verbatim(this.#taken(undefined, text)) : undefined;
    if (this.#embedding === LIMITS.embeddings) return this.#cut();
    if (parsed.wasCut) this.truncated = true;
    if (typeof parsed.value === 'string') this.unsettled = true;
    this.#embedding += 1;
    const json = this.#value(parsed.value, kind, field, 0);
    this.#embedding -= 1;
    return JSON.stringify(json);
  }

  #list(
    list: readonly unknown[],
    kind: FieldKind,
    field: FieldPlan,
    level: number,
    columns?: readonly unknown[],
  ): string {
    const { classify } = this.#rules;
    if (list.length > LIMITS.items) this.truncated = true;
    const isRow = columns !== undefined && !Array.isArray(list[0]);
    const headerRow = headerRowOf(list);
    const items = this.#members(Math.min(list.length, LIMITS.items), (index) => {
      const named =
        kindByPrevious(list, index, classify) ?? (isRow ? kindOfColumn(columns[index], classify) : undefined);
      const itemColumns = isRow ? undefined : (columns ?? (index > 0 ? headerRow : undefined));
      const itemKind = named === undefined ? kind : kindWithin(kind, named);
      return this.#guarded(() => this.#value(list[index], itemKind, field, level + 1, itemColumns));
    });
    return `[${items}]`;
  }

  #object(object: Fields, container: FieldKind, level: number): string {
    const keys = Object.keys(object);
    if (keys.length > LIMITS.keys) this.truncated = true;
    const siblings: SiblingContext = { keys, classify: this.#rules.classify, container };
    let renamed: Set<string> | undefined;
    const members = this.#members(Math.min(keys.length, LIMITS.keys), (index) => {
      const key = keys[index]!;
      const field = this.#plans.for(key);
      const json = this.#guarded(() => this.#member(object, key, field, siblings, level + 1));
      if (json === '') return '';
      return this.#spend(field.json ?? this.#renamedKey(object, key, (renamed ??= new Set()))) + json;
    });
    return `{${members}}`;
  }

  #member(object: Fields, key: string, field: FieldPlan, siblings: SiblingContext, level: number): string {
    const value = object[key];
    if (hasNoJson(value)) return '';
    if (key === 'text' && field.kind === 'prose' && typeof value === 'string' && isTextBlock(object)) {
      const data = BARE_NUMBER.test(value)
        ? this.#string(value, 'descriptor', field)
        : this.#embedded(value, 'neutral', field);
      if (data !== undefined) return data;
    }
    const ownKind = key === 'structuredContent' && field.kind === 'prose' ? 'neutral' : field.kind;
    const kind = kindWithin(siblings.container, field.bySiblings?.(object, ownKind, siblings) ?? ownKind);
    return this.#value(value, kind, field, level, typeof value === 'object' ? columnsFor(object, key) : undefined);
  }

  #renamedKey(object: Fields, key: string, taken: Set<string>): string {
    const masked = this.#taken(this.#reader.key(key), key);
    let name = masked;
    if (masked !== key) {
      for (let copy = 2; taken.has(name) || Object.hasOwn(object, name); copy++) name = `${masked}#${copy}`;
      taken.add(name);
      this.unsettled = true;
    }
    return `${JSON.stringify(name)}:`;
  }

  /** Joins members until one does not fit. A member that was itself cut short is the last. */
  #members(count: number, writeMember: (index: number) => string): string {
    let joined = '';
    for (let index = 0; index < count && !this.#full; index++) {
      const separator = joined === '' ? '' : ',';
      const roomBefore = this.room;
      const member = writeMember(index);
      if (member === '') continue;
      this.room -= separator.length;
      // A list or object that stopped in time may still overdraw by its key, which the caller's size check mends.
      if (this.room < 0 && !this.#full) {
        this.room = roomBefore;
        this.#full = this.truncated = true;
      } else joined += separator + member;
    }
    return joined;
  }

  /** The first text that could not be read is the last that is written. */
  #taken(read: CutText | undefined, source: string): string {
    if (!read) this.#full = true;
    if (!read || read.wasCut) this.truncated = true;
    const text = read?.text ?? MARKER.cut;
    // Text with a mask inside may now read as JSON, as a label, or as no identifier.
    if (text !== source && !isMarker(text)) this.unsettled = true;
    return text;
  }

  #noted(written: string, field: FieldPlan): string {
    const ids = this.recordIds;
    const isWanted = field.holdsRecordIds && field.json !== undefined && ids.length < LIMITS.recordIds;
    if (isWanted && RECORD_ID.test(written) && !ids.includes(written)) ids.push(written);
    return written;
  }

  /** Getters, proxies and `toJSON` may throw. */
  #guarded(write: () => string): string {
    try {
      return write();
    } catch {
      return this.#cut();
    }
  }

  #cut(): string {
    this.truncated = true;
    return this.#verbatim(MARKER.cut);
  }

  /** For text that JSON need not escape. */
  #verbatim(text: string): string {
    return this.#spend(`"${text}"`);
  }

  #spend(json: string): string {
    this.room -= json.length;
    return json;
  }
}
