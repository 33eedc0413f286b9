import { lazy } from '../../privacy/lazy.js';
import { isMark, wordsIn } from './words.js';

/**
 * Phrases by verdict. A phrase is written in lower case, and finds whole words in any case, singular or plural, with
 * any "is", "has" or "a" between them.
 *
 *   a|b    either word             *    any word; `*ed` any that ends so, and `stem*` (of four letters or more)
 *   a-b    two words as one choice ~    up to six words of the same clause
 *   word?  may be left out         #    a number
 *   ^      the text's start        …    a quoted value, a path or an identifier
 *   . , :  that mark               /    the start, the end or any mark
 *   $      the statement ends, or goes on with "in", "for", "because" or the like
 *
 * The comment after each phrase holds its examples, with ` | ` between them, and `a|b` for one with each word. The tests
 * send them all through a server, and fail if a row, or a choice in it, decides none. Being comments, they do not ship.
 */
export type Wording<Verdict extends string> = Readonly<Partial<Record<Verdict, readonly string[]>>>;
export type Row<Verdict extends string> = readonly [verdict: Verdict, phrase: string];

/** The rows that these wordings have for these verdicts, or else all of theirs, the one that counts most first. */
export function rowsOf<Verdict extends string>(
  wordings: readonly Wording<Verdict>[],
  verdicts?: readonly Verdict[],
): Row<Verdict>[] {
  const rowsIn = (wording: Wording<Verdict>, verdict: Verdict): Row<Verdict>[] =>
    wording[verdict]?.map((phrase) => [verdict, phrase]) ?? [];
  return verdicts
    ? verdicts.flatMap((verdict) => wordings.flatMap((wording) => rowsIn(wording, verdict)))
    : wordings.flatMap((wording) => Object.keys(wording).flatMap((verdict) => rowsIn(wording, verdict as Verdict)));
}

const SMALL_WORDS = '(?: (?:is|has|a)(?= )){0,3}';
const SIGNS: Readonly<Record<string, string>> = {
  '^': '^',
  '~': '(?: [^ .,:]\\S*){0,6}',
  '/': '(?:^| [.,:])',
  $: '(?= (?:[.,:]|in|for|on|at|with|after|because|due|or|from|by|while|when) )',
};
/** A slot with one of these may be filled by other words than those that it shows. */
const IS_OPEN = /\?$|(?:^|\|)[*#…^~/$.,:]|(?:^|[|-])(?:is|be|been|was|has|have|an?|the)(?![^|-])/;
const UNSPACED = '\u3040';

function sourceOf(choice: string): string {
  if (choice === '*') return '[^ .,:]\\S*';
  if (choice === '#') return '\\d\\S*';
  const words = wordsIn(choice).join(' ').replace('.', '\\.');
  return `${choice.startsWith('*') ? '\\S{2,}' : ''}${words}${choice.endsWith('*') ? '\\S*' : 's?'}`;
}

function patternOf(slots: readonly string[]): RegExp {
  const sources = slots.map((slot, index) => {
    const between = index === 0 || slot === '~' ? '' : SMALL_WORDS;
    const words = SIGNS[slot] ?? ` (?:${slot.replace(/\?$/, '').split('|').map(sourceOf).join('|')})(?= )`;
    return `(?:${between}${words})${slot.endsWith('?') ? '?' : ''}`;
  });
  return new RegExp(sources.join(''));
}

/** What a word has in common with its plural and its stem. */
function keyOf(word: string): string {
  if (word >= UNSPACED) return word[0]!;
  return (word.length > 1 && word.length < 5 && word.endsWith('s') ? word.slice(0, -1) : word).slice(0, 4);
}

/** Each choice's first word. */
const keysIn = (slot: string): string[] => slot.match(/(?<![^|])[^|'-]+/g)!.map(keyOf);

/** Whether a text must have one of the words that this slot shows. */
export const isNeeded = (slot: string): boolean => !IS_OPEN.test(slot);

interface Phrase<Verdict> {
  readonly rank: number;
  readonly verdict: Verdict;
  readonly slots: readonly string[];
  /** For each needed slot, the keys of its words. */
  keys?: readonly (readonly string[])[];
  pattern?: RegExp;
}

/** Each phrase under the words of its first needed slot. The rest of it is read only when a text has one of those. */
function indexOf<Verdict extends string>(rows: readonly Row<Verdict>[]): Map<string, Phrase<Verdict>[]> {
  const index = new Map<string, Phrase<Verdict>[]>();
  rows.forEach((row, rank) => {
    const phrase = { rank, verdict: row[0], slots: row[1].split(' ') };
    const needed = phrase.slots.find(isNeeded);
    for (const key of needed ? keysIn(needed) : ['']) {
      const phrases = index.get(key);
      if (phrases) phrases.push(phrase);
      else index.set(key, [phrase]);
    }
  });
  return index;
}

/** Finds the first row whose phrase a text has. Only a phrase whose words are all there is compiled and tried. */
export class Phrasebook<Verdict extends string> {
  readonly rows: readonly Row<Verdict>[];
  private readonly index: () => Map<string, Phrase<Verdict>[]>;

  constructor(rows: readonly Row<Verdict>[]) {
    this.rows = rows;
    this.index = lazy(() => indexOf(rows));
  }

  private candidatesFor(words: readonly string[]): Phrase<Verdict>[] {
    const present = new Set(words.map(keyOf)).add('');
    const candidates: Phrase<Verdict>[] = [];
    for (const key of present) {
      for (const phrase of this.index().get(key) ?? []) {
        phrase.keys ??= phrase.slots.filter(isNeeded).map(keysIn);
        if (phrase.keys.every((keys) => keys.some((each) => present.has(each)))) candidates.push(phrase);
      }
    }
    return candidates;
  }

  /** The verdict, and the words after its phrase. */
  match(words: readonly string[]): { readonly verdict: Verdict; readonly rest: string[] } | undefined {
    const candidates = this.candidatesFor(words).sort((a, b) => a.rank - b.rank);
    if (candidates.length === 0) return undefined;
    const start = words.findIndex((word) => !isMark(word));
    const text = ` ${words.slice(start).join(' ')} . `;
    for (const phrase of candidates) {
      const found = (phrase.pattern ??= patternOf(phrase.slots)).exec(text);
      if (found) return { verdict: phrase.verdict, rest: text.slice(found.index + found[0].length + 1, -3).split(' ') };
    }
    return undefined;
  }

  find(words: readonly string[]): Verdict | undefined {
    return this.match(words)?.verdict;
  }
}
