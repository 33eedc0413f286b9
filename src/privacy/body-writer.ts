import { isCardNumber } from './cards.js';
import { maskAndCut } from './cut-text.js';
import { mayBeJson, parseEmbedded } from './embedded-json.js';
import type { FieldKind } from './field-rules.js';
import { isSensitive, kindWithin, verdictOn } from './field-verdict.js';
import { isMarker, MARKER } from './markers.js';
import { isPlain } from './mask-text.js';
import type { Redaction } from './redaction.js';
import { isTextBlock, kindByPrevious, kindBySiblings, type Fields } from './siblings.js';
import { columnsFor, headerRowOf, kindOfColumn } from './tables.js';

export const LIMITS = { characters: 512, items: 20, keys: 50, levels: 6, bytes: 4096 } as const;

const DEEPEST_JSON_IN_JSON = 3;
/** Text that is masked whole counts as cut too when it could never have fitted, as an image could not. */
const LONGEST_UNCUT = LIMITS.bytes;

/** The value as JSON would see it. */
function asJsonValue(value: unknown): unknown {
  if (typeof value === 'bigint') return value.toString();
  if (typeof value !== 'object' || value === null) return value;
  if (ArrayBuffer.isView(value)) return MARKER.redacted;
  if (value instanceof String || value instanceof Number || value instanceof Boolean) return value.valueOf();
  const { toJSON } = value as { toJSON?: unknown };
  return typeof toJSON === 'function' ? toJSON.call(value) : value;
}

const hasNoJson = (value: unknown): boolean =>
  value === undefined || typeof value === 'function' || typeof value === 'symbol';

/** One pass that writes a value's scrubbed JSON, and stops reading when its room is used up. */
export class BodyWriter {
  truncated = false;
  /** Whether the output could read differently to a second pass, which then has to run. */
  unsettled = false;
  #room: number;
  readonly #startingRoom: number;
  #full = false;
  #embedding = 0;
  readonly #rules: Redaction;
  readonly #mask: (text: string, keepUpTo?: number) => string;

  constructor(rules: Redaction, roomInCharacters: number) {
    this.#rules = rules;
    this.#room = this.#startingRoom = roomInCharacters;
    this.#mask = (text, keepUpTo) => rules.maskUnlessProse(text, keepUpTo);
  }

  get used(): number {
    return this.#startingRoom - this.#room;
  }

  write(raw: unknown, kind: FieldKind, level: number, columns?: readonly unknown[]): string {
    const value = asJsonValue(raw);
    if (typeof value === 'string') return this.#string(value, kind);
    if (typeof value === 'number') return this.#number(value, kind);
    if (typeof value === 'boolean') return this.#spend(String(value));
    if (typeof value !== 'object' || value === null) return this.#spend('null');
    if (kind === 'secret' || kind === 'personal') return this.#quote(verdictOn(kind, ''));
    if (level >= LIMITS.levels) return this.#cut();
    this.#room -= 2;
    return Array.isArray(value) ? this.#list(value, kind, level, columns) : this.#object(value as Fields, kind, level);
  }

  #string(text: string, kind: FieldKind): string {
    // Most values take this way, which gives what the rest would.
    if (this.#isPlain(text)) {
      const verdict = verdictOn(kind, text);
      return this.#spend(`"${verdict === 'keep' || verdict === 'inspect' ? text : verdict}"`);
    }
    if (isMarker(text)) return this.#quote(text);
    if (isSensitive(kind) && text.length <= LONGEST_UNCUT) return this.#spend(`"${verdictOn(kind, text)}"`);
    const embedded = isSensitive(kind) ? undefined : this.#embedded(text, kind);
    if (embedded !== undefined) return embedded;
    const verdict = verdictOn(kind, text);
    if (verdict === 'keep' && this.#rules.extraPatterns.length === 0) return this.#quote(text);
    if (verdict === 'keep' || verdict === 'inspect') return this.#quote(this.#masked(text));
    if (text.length > LONGEST_UNCUT) this.truncated = true;
    return this.#quote(verdict);
  }

  #isPlain(text: string): boolean {
    return this.#rules.extraPatterns.length === 0 && isPlain(text);
  }

  #masked(text: string): string {
    const masked = maskAndCut(text, LIMITS.characters, this.#mask);
    if (masked.wasCut) this.truncated = true;
    // Text with a mask inside may now read as JSON, as a label, or as no identifier.
    if (masked.text !== text && !isMarker(masked.text)) this.unsettled = true;
    return masked.text;
  }

  /** JSON inside a string is scrubbed as data and stays a string, so the body keeps the shape that was sent. */
  #embedded(text: string, kind: FieldKind): string | undefined {
    const parsed = parseEmbedded(text);
    if (!parsed) return undefined;
    if (this.#embedding === DEEPEST_JSON_IN_JSON) return this.#cut();
    if (parsed.wasCut) this.truncated = true;
    if (typeof parsed.value === 'string') this.unsettled = true;
    this.#embedding += 1;
    const json = this.write(parsed.value, kind, 0);
    this.#embedding -= 1;
    return JSON.stringify(json);
  }

  #number(value: number, kind: FieldKind): string {
    const verdict = verdictOn(kind, value);
    if (verdict !== 'keep' && verdict !== 'inspect') return this.#quote(verdict);
    if (isCardNumber(value)) return this.#quote(MARKER.card);
    const json = Number.isFinite(value) ? String(value) : 'null';
    return this.#rules.matchesExtraPattern(json) ? this.#quote(MARKER.redacted) : this.#spend(json);
  }

  #list(list: readonly unknown[], kind: FieldKind, level: number, columns?: readonly unknown[]): string {
    const { classify } = this.#rules;
    if (list.length > LIMITS.items) this.truncated = true;
    const isRow = columns !== undefined && !Array.isArray(list[0]);
    const headerRow = headerRowOf(list);
    const items = this.#members(Math.min(list.length, LIMITS.items), (index) => {
      const named =
        kindByPrevious(list, index, classify) ?? (isRow ? kindOfColumn(columns[index], classify) : undefined);
      const itemColumns = isRow ? undefined : (columns ?? (index > 0 ? headerRow : undefined));
      const itemKind = named === undefined ? kind : kindWithin(kind, named);
      return this.#read(() => this.write(list[index], itemKind, level + 1, itemColumns));
    });
    return `[${items}]`;
  }

  #object(object: Fields, kind: FieldKind, level: number): string {
    const keys = Object.keys(object);
    if (keys.length > LIMITS.keys) this.truncated = true;
    let renamed: Set<string> | undefined;
    const members = this.#members(Math.min(keys.length, LIMITS.keys), (index) => {
      const key = keys[index]!;
      const json = this.#read(() => this.#member(object, keys, key, kind, level));
      if (json === '') return '';
      if (this.#isPlain(key)) return this.#spend(`"${key}":`) + json;
      // JSON in a key would be read by pattern alone, which does not see that one member labels another.
      const masked = mayBeJson(key) ? MARKER.redacted : this.#masked(key);
      let name = masked;
      if (masked !== key) {
        renamed ??= new Set();
        for (let copy = 2; renamed.has(name) || Object.hasOwn(object, name); copy++) name = `${masked}#${copy}`;
        renamed.add(name);
        this.unsettled = true;
      }
      this.#room -= 1;
      return `${this.#quote(name)}:${json}`;
    });
    return `{${members}}`;
  }

  #member(object: Fields, keys: readonly string[], key: string, container: FieldKind, level: number): string {
    const value = object[key];
    if (hasNoJson(value)) return '';
    const { classify } = this.#rules;
    const ownKind = classify(key);
    if (ownKind === 'prose' && typeof value === 'string' && isTextBlock(object, key)) {
      const data = this.#embedded(value, 'neutral');
      if (data !== undefined) return data;
    }
    if (key === 'structuredContent') return this.write(value, kindWithin(container, 'neutral'), level + 1);
    const labelled = isSensitive(ownKind) ? undefined : kindBySiblings(object, keys, key, classify);
    // A label may add to what the name says, but never weaken it.
    const kind = labelled && (isSensitive(labelled) || ownKind === 'neutral') ? labelled : ownKind;
    return this.write(value, kindWithin(container, kind), level + 1, columnsFor(object, key));
  }

  /** Joins members until one does not fit. A member that was itself cut short is the last. */
  #members(count: number, writeMember: (index: number) => string): string {
    let joined = '';
    for (let index = 0; index < count && !this.#full; index++) {
      const separator = joined === '' ? '' : ',';
      const roomBefore = this.#room;
      const member = writeMember(index);
      if (member === '') continue;
      this.#room -= separator.length;
      // A list or object that stopped in time may still overdraw by its key, which the caller's size check mends.
      if (this.#room < 0 && !this.#full) {
        this.#room = roomBefore;
        this.#full = this.truncated = true;
      } else joined += separator + member;
    }
    return joined;
  }

  /** Getters, proxies and `toJSON` may throw. */
  #read(write: () => string): string {
    try {
      return write();
    } catch {
      return this.#cut();
    }
  }

  #cut(): string {
    this.truncated = true;
    return this.#quote(MARKER.cut);
  }

  #quote(text: string): string {
    return this.#spend(JSON.stringify(text));
  }

  #spend(json: string): string {
    this.#room -= json.length;
    return json;
  }
}
