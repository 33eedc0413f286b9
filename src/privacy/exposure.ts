import { findAssignments } from './fields/assignments.js';
import { parseEmbedded } from './embedded-json.js';
import type { Redaction } from './redaction.js';

export const WORD = /[\p{L}\p{N}_]+/gu;

/** The members that hold an error's wording, or all of it. */
const WORDING = /^(?:content|text|message|msg|errors?|details?)$/i;
/** Twice what is read of an error for its reason and outline. */
const LONGEST_TEXT = 16_384;
const INSIDE_A_CODE = /_|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/;
const MOST_VALUES = 2_000;
const CHARACTERS_PER_VALUE = 32;
const MOST_LEVELS = 12;

function addWords(words: Set<string>, text: string): void {
  for (const [word] of text.matchAll(WORD)) {
    // An outline may spell a code out, so `NoSuchKey` and `no_such_key` stand for their parts too.
    for (const part of [word, ...word.split(INSIDE_A_CODE)]) words.add(part.toLowerCase());
  }
}

/**
 * Which words of a value the user's own rules let out. Whatever is derived from the value is checked against this, so
 * the code that derives it need not know the rules.
 */
export class Exposure {
  /** Whether the rules take away a whole message, and with it whatever the message told. */
  hidesWording = false;
  readonly #rules: Redaction;
  readonly #removed = new Set<string>();
  readonly #listed = new Set<string>();
  #valuesLeft = MOST_VALUES;
  /** Of a value that was not read whole, any word may have stood under one of the user's fields. */
  #isUnknown: boolean;

  constructor(value: unknown, rules: Redaction) {
    this.#rules = rules;
    this.#isUnknown = value === undefined;
    this.#read(value, '', false, 0);
  }

  /** Adds a value that the first may repeat. What is removed from it tells nothing of the first one's wording. */
  addEchoed(value: unknown, isAllRemoved: boolean): void {
    const { hidesWording } = this;
    this.#valuesLeft = MOST_VALUES;
    this.#read(value, '', isAllRemoved, 0);
    this.hidesWording = hidesWording;
  }

  /** Whether `fields` or `patterns` take out any word of this text. */
  removes(text: string): boolean {
    if (this.#isUnknown && !this.#rules.extraFields.isEmpty) return true;
    const isRemoved = (word: string): boolean =>
      this.#removed.has(word.toLowerCase()) || this.#rules.matchesExtraPattern(word);
    return this.#rules.matchesExtraPattern(text) || (text.match(WORD) ?? []).some(isRemoved);
  }

  /** Whether this word is not removed and, in strict mode, stands under a listed field. */
  shows(word: string): boolean {
    return !this.removes(word) && (!this.#rules.allowedFields || this.#listed.has(word.toLowerCase()));
  }

  #read(value: unknown, field: string, isRemoved: boolean, level: number): void {
    if (this.#valuesLeft-- <= 0 || level > MOST_LEVELS) this.#isUnknown = true;
    else if (typeof value === 'number') this.#readText(String(value), field, isRemoved);
    else if (typeof value === 'string') {
      // Long texts count as many values, which bounds the work.
      this.#valuesLeft -= Math.min(value.length, LONGEST_TEXT) / CHARACTERS_PER_VALUE;
      const embedded = parseEmbedded(value);
      if (embedded) this.#read(embedded.value, field, isRemoved, level + 1);
      else this.#readText(value.slice(0, LONGEST_TEXT), field, isRemoved);
    } else if (Array.isArray(value)) {
      for (const item of value.slice(0, MOST_VALUES)) this.#read(item, field, isRemoved, level + 1);
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, member] of Object.entries(value).slice(0, MOST_VALUES)) {
        const isListed = this.#rules.extraFields.covers(key);
        if (isListed && WORDING.test(key)) this.hidesWording = true;
        this.#read(member, key, isRemoved || isListed, level + 1);
      }
    }
  }

  #readText(text: string, field: string, isRemoved: boolean): void {
    const { allowedFields, extraFields, extraPatterns } = this.#rules;
    if (isRemoved) return addWords(this.#removed, text);
    if (allowedFields?.has(field)) addWords(this.#listed, text);
    for (const pattern of extraPatterns) for (const [found] of text.matchAll(pattern)) addWords(this.#removed, found);
    if (extraFields.isEmpty) return;
    for (const { start, end } of findAssignments(text, (name) => (extraFields.covers(name) ? 'personal' : 'neutral'))) {
      addWords(this.#removed, text.slice(start, end));
    }
  }
}
