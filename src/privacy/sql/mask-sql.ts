import { maskKey } from '../body/field-plans.js';
import { LIMITS } from '../body/limits.js';
import type { CutText } from '../cut-text.js';
import { MARKER } from '../markers.js';
import { hasOnlyCommonWords, isCommonWord, piecesOf } from '../people/common-words.js';
import { maskPeople } from '../people/mask-people.js';
import type { Redaction } from '../redaction.js';
import { findExtra } from '../values/mask-text.js';
import { isWordLike } from '../values/opaque.js';
import { isStatement } from './openings.js';
import { COMPARISON, isName, placesOf, unquoted, type Placed } from './places.js';
import { tokensOf } from './tokens.js';

/** Indentation, comments and literals take up much of a statement, so more is read than can be kept. */
export const LONGEST_SQL = 2 * LIMITS.sqlCharacters;

const LITERAL = '?';
const NAME_SHAPE = /^[^\s\d'"`\\;@/:][^\s'"`\\;@/:]{0,63}$/;
const SHORT_HEADING = /^[A-Za-z]\w{0,20}(?: \w{1,20}){1,3}$/;
const BEFORE_NAME = /^(?:from|join|into|update|table|view|index|column|constraint|references|exists|by)$/;
/** Rows that a statement has without naming them. */
const IMPLIED_TABLE = /^(?:new|old|excluded|inserted|deleted)$/i;
const SEPARATOR = /^[,;()]$/;

/** Columns that are joined mostly end alike, as `l_partkey` and `p_partkey` do. */
const endingOf = (name: string): string => name.slice(Math.max(0, name.lastIndexOf('_'))).toLowerCase();

const isCapitalised = (token: Placed | undefined): token is Placed =>
  token?.type === 'word' && token.syntax === undefined && /^[^a-z_]/.test(token.text);

/** `Total`, `Total Sales` or `SupportRepId`. */
const readsAsColumn = (name: string): boolean =>
  hasOnlyCommonWords(name) || (/^[A-Za-z_]+$/.test(name) && piecesOf(name).some(isCommonWord));

/** Decides which of a statement's names stay. */
class Names {
  readonly #tokens: readonly Placed[];
  readonly #rules: Redaction;
  /** Whether the statement shows that its dialect has names in double quotes. */
  readonly #quotesNames: boolean;
  /** Those that stay in a name's place, and so are no news in a value's, with their endings. */
  readonly #known = new Set<string>();
  readonly #staying: boolean[];

  constructor(tokens: readonly Placed[], rules: Redaction) {
    this.#tokens = tokens;
    this.#rules = rules;
    this.#quotesNames = tokens.some(({ type }, at) => type === 'quoted' && this.#cannotBeText(at));
    this.#staying = tokens.map((token, at) => isName(token) && token.place === 'name' && this.#staysAsName(at));
    for (const text of new Set(tokens.filter((_, at) => this.#staying[at]).map((token) => token.text))) {
      this.#known.add(text.toLowerCase()).add(endingOf(text));
    }
  }

  stays(at: number): boolean {
    return this.#tokens[at]!.place === 'name' ? this.#staying[at]! : this.#staysAsValue(at);
  }

  #syntaxAt(at: number): string {
    return this.#tokens[at]?.syntax ?? '';
  }

  /** As a key of the body would, unless it looks made up as a password is. */
  #rulesKeep(name: string): boolean {
    if (name.includes(' ') ? !(SHORT_HEADING.test(name) && hasOnlyCommonWords(name)) : !NAME_SHAPE.test(name))
      return false;
    return (!/\d/.test(name) || name.split(/[\W_]/).every(isWordLike)) && maskKey(this.#rules, name) === name;
  }

  #cannotBeText(at: number): boolean {
    if (this.#syntaxAt(at - 1) === '.' || this.#syntaxAt(at + 1) === '.') return true;
    if (this.#tokens[at]!.place !== 'name') return false;
    const isFirstColumn = this.#syntaxAt(at - 1) === '(' && /^(?:into|table|exists)$/.test(this.#syntaxAt(at - 3));
    const operand = this.#tokens[at + 2];
    const isLiteral = operand?.type === 'text' || operand?.type === 'number' || /^[?$]/.test(operand?.syntax ?? '');
    return (
      BEFORE_NAME.test(this.#syntaxAt(at - 1)) ||
      isFirstColumn ||
      (isLiteral && COMPARISON.test(this.#syntaxAt(at + 1)))
    );
  }

  #staysAsName(at: number): boolean {
    const token = this.#tokens[at]!;
    const name = unquoted(token);
    if (token.type === 'quoted' && !this.#cannotBeText(at)) {
      // SQLite takes it for text if no column has that name, so it must read as a column's does.
      if (!(this.#quotesNames || this.#syntaxAt(at - 1) === 'as') || !readsAsColumn(name)) return false;
    }
    return this.#rulesKeep(name) && !this.#isFullName(at - 1) && !this.#isFullName(at);
  }

  /** `Ada Lovelace`, which would pass for a column and its alias. */
  #isFullName(at: number): boolean {
    const [first, second] = [this.#tokens[at], this.#tokens[at + 1]];
    if (!isCapitalised(first) || !isCapitalised(second)) return false;
    const words = `${first.text} ${second.text}`;
    return maskPeople(words, 'label') !== words;
  }

  #staysAsValue(at: number): boolean {
    const token = this.#tokens[at]!;
    const name = unquoted(token);
    if (this.#known.has(token.text.toLowerCase())) return true;
    if (!this.#rulesKeep(name)) return false;
    // What stands before the dot was judged, and took this with it if it went.
    if (this.#syntaxAt(at - 1) === '.') return !token.isSpaced && !this.#tokens[at - 1]!.isSpaced;
    if (this.#syntaxAt(at + 1) === '.' && IMPLIED_TABLE.test(name)) return true;
    if (token.type === 'quoted') return false;
    const isCalled = this.#syntaxAt(at + 1) === '(' && !this.#tokens[at + 1]!.isSpaced;
    if (isCalled || /^(?:::|exec|execute|call)$/.test(this.#syntaxAt(at - 1))) return true;
    if (token.place !== 'secret' && this.#known.has(endingOf(name))) return true;
    const isPlaceholder = !token.isSpaced && /^[:@%]$/.test(this.#syntaxAt(at - 1));
    const mayBeColumn = token.place === 'value' || (token.place === 'personal' && name.includes('_'));
    return (isPlaceholder || mayBeColumn) && !/\d\d|\d\D/.test(name) && hasOnlyCommonWords(name);
  }
}

function written(tokens: readonly Placed[], source: string, rules: Redaction): string[] {
  const names = new Names(tokens, rules);
  const matches = findExtra(source, rules.extraPatterns);
  let isInRemoved = false;
  return tokens.map((token, at) => {
    const { type, text, start, isSpaced } = token;
    // A value without quotes falls into several tokens, as a key or an address does.
    isInRemoved &&= !isSpaced && !SEPARATOR.test(text);
    if (isInRemoved) return '';
    const gap = isSpaced && at > 0 ? ' ' : '';
    if (type === 'text' || type === 'number') return gap + LITERAL;
    const isMatched = matches.some((match) => match.start < start + text.length && match.end > start);
    if (!isMatched && (!isName(token) || names.stays(at))) return gap + text;
    isInRemoved = type !== 'quoted';
    return gap + (isInRemoved ? MARKER.redacted : LITERAL);
  });
}

/** SQL with its keywords, signs and names, and `?` for each literal. Undefined for any other text. */
export function maskSql(text: string, rules: Redaction): CutText | undefined {
  const source = text.slice(0, LONGEST_SQL);
  let wasCut = source.length < text.length;
  // The last token of a text that was cut may be half of anything.
  const tokens = tokensOf(source, wasCut).slice(0, wasCut ? -1 : undefined);
  const placed = placesOf(tokens, rules.classify);
  let masked = written(placed, source, rules).join('');
  let ending: string = placed.length < tokens.length ? MARKER.redacted : wasCut ? MARKER.cut : '';
  if (masked.length + (ending ? ending.length + 1 : 0) > LIMITS.sqlCharacters) {
    masked = masked.slice(0, LIMITS.sqlCharacters - MARKER.cut.length).replace(/ [^ ]*$/, '');
    [ending, wasCut] = [MARKER.cut, true];
  }
  if (ending && !masked.endsWith(ending)) masked += ` ${ending}`;

  const statements = masked.split(';');
  const doubtful = statements.findIndex(
    (each, at) => !isStatement(each) && (at === 0 || !/^ ?(?:\[\w+\])?$/.test(each)),
  );
  if (doubtful === 0) return undefined;
  return { text: doubtful < 0 ? masked : `${statements.slice(0, doubtful).join(';')}; ${MARKER.redacted}`, wasCut };
}
