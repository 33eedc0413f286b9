import type { Classify } from '../fields/field-kinds.js';
import { hidesValue } from '../fields/field-verdict.js';
import { KEYWORDS, WORDS_OF_PROSE } from './keywords.js';
import type { Token } from './tokens.js';

/**
 * What a word may be where it stands. A statement that failed often has a value without its quotes, so a word in a
 * value's place is judged by the column that it is compared with or given to.
 */
export type Place = 'name' | 'value' | 'personal' | 'secret';

export interface Placed extends Token {
  /** In lower case, if it is a keyword or a sign. */
  readonly syntax: string | undefined;
  place: Place;
}

/** One level of parentheses. */
interface Level {
  /** Undefined among a function's arguments, where `FROM` starts none. */
  clause: string | undefined;
  /** The place after a comma. */
  start: Place;
  place: Place;
}

const CLAUSE =
  /^(?:select|from|join|where|on|group|order|having|limit|set|returning|union|insert|update|delete|into|with|for|;)$/;
const CONDITION = /^(?:where|on|having)$/;
const NEXT_OPERAND = /^(?:,|and|or|when|end|as)$/;
export const COMPARISON: RegExp = /^(?:[=<>~]|<>|[<>!]=|i?like|rlike|regexp|glob|in|is|between)$/;
const BEFORE_VALUE = /^(?:then|else|default|to|against)$/;
const ACCOUNT = /^(?:create|alter|drop|set|session) (?:user|role|login|authorization)$/;
const OF_TABLES = /^(?:from|join|update|into)$/;
const IN_COMPARISON = /^(?:not|is|in|to)$/;
const BEFORE_ROWS = /^(?:values|call|exec|execute)$/;

export const isName = ({ type, syntax }: Placed): boolean =>
  type === 'name' || type === 'quoted' || (type === 'word' && syntax === undefined);
export const unquoted = ({ type, text }: Token): string => (type === 'word' ? text : text.slice(1, -1));

function syntaxOf(tokens: readonly Token[], at: number): string | undefined {
  const { type, text } = tokens[at]!;
  if (type !== 'word') return type === 'sign' ? text : undefined;
  const word = text.toLowerCase();
  return KEYWORDS().has(word) && tokens[at - 1]?.text !== '.' && tokens[at + 1]?.text !== '.' ? word : undefined;
}

function placeBeside(column: string, classify: Classify): Place {
  const kind = classify(column);
  if (kind === 'secret' || kind === 'mostlySecret' || kind === 'key' || kind === 'tokens') return 'secret';
  return hidesValue(kind) ? 'personal' : 'value';
}

/** Follows a statement's clauses from token to token, without a grammar of any one dialect. */
class Walk {
  readonly placed: Placed[] = [];
  readonly #classify: Classify;
  readonly #outer: Level[] = [];
  #level: Level = { clause: ';', start: 'name', place: 'name' };
  #column = '';
  #isInRange = false;
  #namesAccount = false;
  /** How many names have come in a row, with nothing between them. */
  #names = 0;

  constructor(classify: Classify) {
    this.#classify = classify;
  }

  /** Gives false if the token, and so all after it, may be something other than SQL. */
  step(token: Token, syntax: string | undefined): boolean {
    const previous = this.placed.at(-1);
    const { type, text, start, isSpaced } = token;
    // Spreading the token here takes longer than all the rest.
    const placed: Placed = { type, text, start, isSpaced, syntax, place: this.#placeAfter(previous) };
    if (type === 'other' || type === 'unread') return false;
    if (this.#startsData(placed, previous) || this.#readsAsProse(placed, previous)) return false;
    this.placed.push(placed);
    if (syntax !== undefined) this.#follow(syntax, previous?.syntax ?? '');
    if (isName(placed) || (type === 'word' && !IN_COMPARISON.test(syntax!))) this.#column = unquoted(token);
    return true;
  }

  /** A word such as `SECRET` may have its value right after it, unless it names a table. */
  #placeAfter(previous: Placed | undefined): Place {
    const isLabel = previous?.type === 'word' && !OF_TABLES.test(this.#level.clause ?? '');
    return isLabel && this.#classify(previous.text) === 'secret' ? 'secret' : this.#level.place;
  }

  /** A password without quotes may be any text, rows may follow `FROM stdin` or `INSERT … FORMAT`, and a table may be a path. */
  #startsData({ type, syntax }: Placed, previous: Placed | undefined): boolean {
    const before = previous?.syntax ?? '';
    if (before === 'stdin' || (before === 'format' && this.#level.clause === 'into')) return true;
    if (syntax === '/' && OF_TABLES.test(this.#level.clause ?? '')) return true;
    if (!this.#namesAccount || !/^(?:by|password|replace)$/.test(before)) return false;
    return type !== 'text' && type !== 'quoted' && !/^(?:[=?]|password)$/.test(syntax ?? '');
  }

  /** Two names in a row are a table and its alias, or a column and its type. Three are words. */
  #readsAsProse(token: Placed, previous: Placed | undefined): boolean {
    if (token.syntax === '.' || previous?.syntax === '.') return false;
    this.#names = isName(token) ? this.#names + 1 : 0;
    const { clause = '', place } = this.#level;
    const isWords = this.#names > (place === 'name' && !CONDITION.test(clause) ? 2 : 1);
    // The word before was taken for a name, and may be none.
    if (isWords && previous?.place === 'name') previous.place = 'personal';
    return isWords || (token.type === 'word' && WORDS_OF_PROSE().has(token.text.toLowerCase()));
  }

  #follow(syntax: string, before: string): void {
    const level = this.#level;
    if (syntax === '.') return;
    if (syntax === '(' || syntax === '[') {
      this.#outer.push(level);
      const start = before === 'array' && level.place === 'name' ? 'value' : level.place;
      this.#level = { clause: undefined, start, place: start };
    } else if (syntax === ')' || syntax === ']') this.#level = this.#outer.pop() ?? level;
    else if (syntax === 'from' && (before === 'distinct' || level.clause === undefined)) {
      if (level.place === 'name') level.place = 'value';
    } else if (CLAUSE.test(syntax)) {
      this.#level = { clause: syntax, start: 'name', place: 'name' };
      if (syntax === ';') this.#namesAccount = false;
    } else this.#followWithin(level, syntax, before);
  }

  #followWithin(level: Level, syntax: string, before: string): void {
    if (syntax === 'and' && this.#isInRange) this.#isInRange = false;
    else if (NEXT_OPERAND.test(syntax)) level.place = level.start;
    else if (COMPARISON.test(syntax) || BEFORE_VALUE.test(syntax)) {
      this.#isInRange = syntax === 'between';
      if (level.start !== 'secret') level.place = placeBeside(this.#column, this.#classify);
      if (syntax === 'to') level.start = level.place;
    } else if (BEFORE_ROWS.test(syntax) || (syntax === 'value' && level.clause === 'into')) {
      level.start = level.place = 'secret';
    } else if (syntax === 'identified' || ACCOUNT.test(`${before} ${syntax}`)) {
      this.#namesAccount = true;
      level.start = level.place = syntax === 'identified' ? 'secret' : 'value';
    }
  }
}

/** The tokens with their places, as far as they are surely SQL. */
export function placesOf(tokens: readonly Token[], classify: Classify): Placed[] {
  const walk = new Walk(classify);
  tokens.every((token, at) => walk.step(token, syntaxOf(tokens, at)));
  return walk.placed;
}
