import { mayBeJson } from '../embedded-json.js';
import { programBeside } from '../fields/argument-lists.js';
import type { FieldKind } from '../fields/field-kinds.js';
import { isSensitive, kindWithin, verdictOn } from '../fields/field-verdict.js';
import { isTextBlock, kindByPrevious, type Fields, type SiblingContext } from '../fields/siblings.js';
import { columnsFor, headerCellsOf, headerRowOf, kindOfCell, kindOfColumn } from '../fields/tables.js';
import { MARKER } from '../markers.js';
import type { Redaction } from '../redaction.js';
import { withoutRandomValue } from './environment.js';
import { plansFor, type FieldPlan, type FieldPlans } from './field-plans.js';
import { LIMITS } from './limits.js';
import { ScalarWriter } from './scalar-writer.js';
import type { TextReader } from './text-reader.js';

type Columns = readonly unknown[] | undefined;
/** What the members beside a list say of it: a table's column names, or the program that it holds arguments for. */
type Beside = { readonly columns?: Columns; readonly program?: string | undefined } | undefined;

/** A count, a result of arithmetic, or a Unix time in seconds or milliseconds. Other long numbers may be someone's. */
const BARE_NUMBER = /^(?:-?\d{1,8}|1[5-9]\d{8}(?:\d{3})?)(?:\.\d{1,17})?\n?$/;

const UNREADABLE = Object.freeze({});

/** The value as JSON would see it. */
function asJsonValue(value: object): unknown {
  if (ArrayBuffer.isView(value)) return MARKER.redacted;
  if (value instanceof String || value instanceof Number || value instanceof Boolean) return value.valueOf();
  const { toJSON } = value as { toJSON?: unknown };
  return typeof toJSON === 'function' ? toJSON.call(value) : value;
}

/** Getters, proxies and `toJSON` may throw. */
function memberOf(holder: Fields | readonly unknown[], key: string | number): unknown {
  try {
    const member = (holder as Fields)[key];
    return typeof member === 'object' && member !== null ? asJsonValue(member) : member;
  } catch {
    return UNREADABLE;
  }
}

const hasNoJson = (value: unknown): boolean =>
  value === undefined || typeof value === 'function' || typeof value === 'symbol';

function besideList(holder: Fields, key: string): Beside {
  if (key === 'args' || key === 'argv' || key === 'arguments') return { program: programBeside(holder) };
  const columns = columnsFor(holder, key);
  return columns && { columns };
}

/** One pass that writes a value's scrubbed JSON, and stops when its room to write or to read is used up. */
export class BodyWriter {
  readonly out: ScalarWriter;
  /** In characters. */
  readonly #room: number;
  readonly #rules: Redaction;
  readonly #reader: TextReader;
  readonly #plans: FieldPlans;
  #isInEnvironment = false;

  constructor(rules: Redaction, reader: TextReader, room: number) {
    this.out = new ScalarWriter(rules, reader);
    this.#room = room;
    this.#rules = rules;
    this.#reader = reader;
    this.#plans = plansFor(rules);
  }

  write(value: unknown, kind: FieldKind): string {
    this.#reader.startPass();
    this.#value(memberOf([value], 0), kind, this.#plans.root, 0, undefined);
    return this.out.text;
  }

  #value(value: unknown, kind: FieldKind, field: FieldPlan, level: number, beside: Beside): void {
    const { out } = this;
    if (typeof value === 'string') this.#string(value, kind, field);
    else if (typeof value === 'number') out.addNumber(value, kind, field);
    else if (typeof value === 'bigint') this.#string(String(value), kind, field);
    else if (typeof value !== 'object' || value === null) out.add(typeof value === 'boolean' ? String(value) : 'null');
    else if (kind === 'secret' || kind === 'personal') out.addVerbatim(verdictOn(kind, ''));
    else if (level >= LIMITS.levels || value === UNREADABLE) out.addCut();
    else if (Array.isArray(value)) this.#list(value, kind, field, level + 1, beside);
    else this.#object(value as Fields, kind, field, level + 1, beside?.columns);
  }

  #string(text: string, kind: FieldKind, field: FieldPlan): void {
    const shown = this.#isInEnvironment ? withoutRandomValue(text, kind) : text;
    if (this.out.addUnread(shown, kind, field)) return;
    if (isSensitive(kind) || !this.#embedded(shown, kind, field)) this.out.addText(shown, kind, field);
  }

  /** JSON inside a string is scrubbed as data and stays a string. Gives false, and writes nothing, for other text. */
  #embedded(text: string, kind: FieldKind, field: FieldPlan): boolean {
    const { out } = this;
    if (!mayBeJson(text)) return false;
    const parsed = this.#reader.parse(text);
    if (this.#reader.isSpent) out.isFull = true;
    else if (!parsed) return false;
    if (!parsed || out.depth === LIMITS.embeddings) out.addCut();
    else {
      if (parsed.wasCut) out.truncated = true;
      if (typeof parsed.value === 'string') out.unsettled = true;
      out.openString();
      this.#value(parsed.value, kind, field, 0, undefined);
      out.closeString();
    }
    return true;
  }

  #list(list: readonly unknown[], kind: FieldKind, field: FieldPlan, level: number, beside: Beside): void {
    const { out } = this;
    const { classify } = this.#rules;
    const columns = beside?.columns;
    if (list.length > LIMITS.items) out.truncated = true;
    const isRow = columns !== undefined && !Array.isArray(list[0]);
    const headerRow = headerRowOf(list) ?? headerCellsOf(list);
    out.open('[');
    for (let index = 0; index < Math.min(list.length, LIMITS.items) && !out.isFull; index++) {
      const before = out.text;
      const named =
        kindByPrevious(list, index, classify, beside?.program) ??
        (isRow ? kindOfColumn(columns[index], classify) : undefined);
      const itemColumns = isRow ? undefined : (columns ?? (index > 0 ? headerRow : undefined));
      if (index > 0) out.add(',');
      this.#value(
        memberOf(list, index),
        named ? kindWithin(kind, named) : kind,
        field,
        level,
        itemColumns && { columns: itemColumns },
      );
      this.#undoIfTooLong(before);
    }
    out.close(']');
  }

  #object(object: Fields, container: FieldKind, parent: FieldPlan, level: number, headerCells: Columns): void {
    const { out } = this;
    const keys = Object.keys(object);
    if (keys.length > LIMITS.keys) out.truncated = true;
    const { classify } = this.#rules;
    const labelled = headerCells && kindOfCell(object, headerCells, classify);
    const siblings: SiblingContext = {
      keys,
      classify,
      container,
      parent: parent.key,
      labelled,
      isMarkedSecret: undefined,
    };
    const isInEnvironment = this.#isInEnvironment;
    let renamed: Set<string> | undefined;
    let isFirst = true;
    out.open('{');
    for (let index = 0; index < Math.min(keys.length, LIMITS.keys) && !out.isFull; index++) {
      const key = keys[index]!;
      const value = memberOf(object, key);
      if (hasNoJson(value)) continue;
      const before = out.text;
      const field = this.#plans.for(key);
      if (!isFirst) out.add(',');
      isFirst = false;
      if (field.json) out.add(field.json[out.depth]!);
      else out.addMaskedKey(object, key, (renamed ??= new Set()));
      this.#isInEnvironment = isInEnvironment || field.isEnvironment;
      if (key !== 'text' || !this.#textBlock(object, value, field)) {
        const kind = kindWithin(container, field.bySiblings?.(object, field.kind, siblings, value) ?? field.kind);
        this.#value(value, kind, field, level, Array.isArray(value) ? besideList(object, key) : undefined);
      }
      this.#undoIfTooLong(before);
    }
    this.#isInEnvironment = isInEnvironment;
    out.close('}');
  }

  /** The text of an MCP block is prose, unless it is JSON or a number. Gives false, and writes nothing, for prose. */
  #textBlock(block: Fields, text: unknown, field: FieldPlan): boolean {
    if (field.kind !== 'prose' || typeof text !== 'string' || !isTextBlock(block)) return false;
    if (!BARE_NUMBER.test(text)) return this.#embedded(text, 'neutral', field);
    this.#string(text, 'descriptor', field);
    return true;
  }

  /** A member that does not fit is left out. One that was itself cut short stays, and is the last. */
  #undoIfTooLong(before: string): void {
    const { out } = this;
    if (out.closedLength <= this.#room || out.isFull) return;
    out.text = before;
    out.isFull = out.truncated = true;
  }
}
