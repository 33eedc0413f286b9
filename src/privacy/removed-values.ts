import { parseEmbedded } from './embedded-json.js';
import type { FieldKind } from './fields/field-kinds.js';
import { ANY_MARKER, MARKER } from './markers.js';
import type { Redaction } from './redaction.js';

const MOST_VALUES = 10_000;
const MOST_FIELDS = 8;
/** Shorter values meet their like by chance. A longer one is looked into, but not looked for. */
const LENGTH = { least: 3, most: 4_096 };
const ONE_WORD = /^(?:[a-z]+|\d+)$/i;
const KEEPS_ITS_VALUE: ReadonlySet<FieldKind> = new Set(['neutral', 'id', 'label', 'descriptor', 'version']);

interface Place {
  readonly value: unknown;
  /** Absent for an item of a list. */
  readonly field?: string | undefined;
  /** The nearest place around it that is a field. */
  readonly around?: Place | undefined;
}

interface Leaf {
  readonly text: string;
  readonly place: Place;
}

interface Found {
  /** Each string or number that the span does not show. */
  readonly texts: readonly string[];
  /** Those that are worth looking for, with the parts that were masked in them, in lower case. */
  readonly values: string[];
  readonly isAll: boolean;
}

/** The strings and numbers of a JSON text, and of JSON inside its strings; nothing if there are too many. */
function leavesOf(json: string): Leaf[] | undefined {
  const leaves: Leaf[] = [];
  const places: Place[] = [{ value: JSON.parse(json) }];
  for (const place of places) {
    const { value } = place;
    const inner = typeof value === 'string' ? (parseEmbedded(value)?.value ?? value) : value;
    if (typeof inner === 'string' || typeof inner === 'number') leaves.push({ text: String(inner), place });
    if (typeof inner !== 'object' || inner === null) continue;
    const around = place.field === undefined ? place.around : place;
    for (const key in inner) {
      if (places.length === MOST_VALUES) return undefined;
      places.push({ value: inner[key as never], field: Array.isArray(inner) ? undefined : key, around });
    }
  }
  return leaves;
}

/** The field that a value stands under, and the nearest of those around that. */
function fieldsAround(start: Place): string[] {
  const fields: string[] = [];
  for (let place: Place | undefined = start; place && fields.length < MOST_FIELDS; place = place.around) {
    if (place.field !== undefined) fields.push(place.field);
  }
  return fields;
}

/** The parts of a text that markers stand for in its masked form. */
function maskedPartsOf(text: string, masked: string): string[] {
  const [head = '', ...kept] = masked.split(ANY_MARKER);
  let start = head.length;
  return kept.map((after, index) => {
    const isLast = index === kept.length - 1;
    const end = isLast ? text.length - after.length : Math.max(start, text.indexOf(after, start + 1));
    const part = text.slice(start, end);
    start = end + after.length;
    return part;
  });
}

const wordsOf = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;
const asPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Matches any of these values in any case, but not inside a longer word or number. */
function patternOf(values: readonly string[]): RegExp {
  const longestFirst = values.toSorted((a, b) => b.length - a.length);
  return new RegExp(`(?<![a-z\\d])(?:${longestFirst.map(asPattern).join('|')})(?![a-z\\d])`, 'gi');
}

export function withoutValues(text: string, values: readonly string[], marker: string = MARKER.redacted): string {
  return values.length === 0 ? text : text.replace(patternOf(values), marker);
}

/**
 * What a call's arguments held and its span does not show. A server often repeats such a value where no rule would know
 * it, as in an error's code. Nothing is read until it is asked for.
 */
export class RemovedValues {
  readonly #sent: string | undefined;
  readonly #shown: string | undefined;
  readonly #rules: Redaction;
  #found: Found | undefined;
  #hasAdded = false;

  /** Both are JSON. `sent` is absent if the arguments were too large to keep, and `shown` where no bodies are kept. */
  constructor(sent: string | undefined, shown: string | undefined, rules: Redaction) {
    this.#sent = sent;
    this.#shown = shown;
    this.#rules = rules;
  }

  /** Whether the scrubbed arguments have a marker, or a value was added. Asking is far cheaper than finding the values. */
  get areMarked(): boolean {
    return this.#hasAdded || (this.#shown !== undefined && this.#shown.search(ANY_MARKER) >= 0);
  }

  /** The same for keeping a long time: it knows nothing of large arguments. */
  lasting(): RemovedValues {
    return (this.#sent?.length ?? 0) <= LENGTH.most ? this : new RemovedValues(undefined, this.#shown, this.#rules);
  }

  /** The values, in lower case, that a text or its JSON may hold. */
  in(text: string): string[] {
    const { values } = this.#find();
    if (values.length === 0) return [];
    const lower = text.toLowerCase();
    return values.filter((value) => lower.includes(value.split(/["\\\p{Cc}]/u, 1)[0]!));
  }

  /** For another spelling of one of them. */
  add(value: string): void {
    this.#hasAdded = true;
    this.#find().values.push(value.toLowerCase());
  }

  has(value: string): boolean {
    return this.#find().values.includes(value);
  }

  /** Whether an error's code is part of a removed text, or spells out a removed value. */
  areEchoedBy(code: string): boolean {
    const { texts, values, isAll } = this.#find();
    const pattern = patternOf([code]);
    const holdsIt = (text: string): boolean => text.search(pattern) >= 0;
    if (this.#shown !== undefined && holdsIt(this.#shown.replace(/"[^"]*":/g, ''))) return false;
    const words = wordsOf(code);
    const isSpelt = (value: string): boolean => value.length <= 2 * code.length && words.includes(wordsOf(value));
    return !isAll || texts.some(holdsIt) || values.some(isSpelt);
  }

  #find(): Found {
    if (this.#found) return this.#found;
    const sent = this.#sent === undefined ? undefined : leavesOf(this.#sent);
    const shown = new Set(leavesOf(this.#shown ?? '{}')?.map(({ text }) => text));
    const removed = sent?.filter(({ text }) => !shown.has(text)) ?? [];
    const values = removed
      .filter((leaf) => leaf.text.length <= LENGTH.most && !this.#isOrdinary(leaf))
      .flatMap(({ text }) => [text, ...maskedPartsOf(text, this.#rules.mask(text))])
      .filter((value) => value.length >= LENGTH.least)
      .map((value) => value.toLowerCase());
    return (this.#found = { texts: removed.map(({ text }) => text), values: [...new Set(values)], isAll: !!sent });
  }

  /** With no body to go by, every value counts as removed but a lone word or number that no rule is about. */
  #isOrdinary({ text, place }: Leaf): boolean {
    const rules = this.#rules;
    if (this.#shown !== undefined || !ONE_WORD.test(text) || rules.maskName(text) !== text) return false;
    return fieldsAround(place).every((field) => KEEPS_ITS_VALUE.has(rules.classify(field)));
  }
}
