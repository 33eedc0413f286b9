import { lazy } from '../lazy.js';
import type { Range } from '../markers.js';
import { wholeMatch } from '../values/rule-types.js';
import { ADDRESSED_NAME, CASELESS_RUN, isCaselessName } from './caseless-names.js';
import { isCommonWord, isRareWord, LETTERS, piecesOf } from './common-words.js';
import { LETTER, LOWER, UPPER } from './letters.js';

/**
 * How much it takes to read text as a name. Under a field that we do not know, one rare word is enough. In a path, a
 * URL or an id it must have company, and in the label of a thing it takes two.
 */
export type Setting = 'unknown' | 'pointer' | 'label';

/** One way that a name is written. */
export interface NameForm {
  /** A cheap test that every match passes. */
  readonly hint: RegExp;
  readonly pattern: RegExp;
  readonly confirm: (match: RegExpExecArray, setting: Setting) => Range[];
}

const WORD_START = `(?<![${LETTER}\\d])`;
const WORD_END = `(?![${LETTER}\\d])`;
const CAPITALISED = `[${UPPER}](?:['’][${UPPER}])?[${LETTER}]{0,30}`;
const GAP = '(?:[.,]? |[_.,+^-])';
const PARTICLE = '(?:van|von|de[rnl]?|della|d[aiou]s?|l[ae]|[ae]l|bin|ibn|te[rn]|zu|y)';
export const TITLE = '(?:Mrs?|Ms|Mx|Miss|Dra?|Prof|Sir|Herrn?|Frau|Sra?|Srta|Mme|Mlle|Sig|Dott|Dhr|Mevr|MRS?|DR)';

const CAPITALISED_WORD = new RegExp(CAPITALISED, 'g');
const NAME_PREFIX = new RegExp(`^(?:Ma?c|[OD]['’]|De|Di|Du|La|Le|Van|Al|El)(?=[${UPPER}][${LOWER}])`);
const ALL_OF_A_NAME = new RegExp(`^(?:[${UPPER}][${LETTER}'’.-]{0,30},? ){1,3}[${UPPER}][${LETTER}'’-]{0,30}$`);
const SHORT_NAME = /^(?:L[iu]|[WXYH]u|Ng|[JBH]o|Ed|Al|Ma|Ye)$/;
const IN_TIME_ZONE = /(?:Africa|America|Antarctica|Argentina|Asia|Atlantic|Australia|Europe|Indian|Pacific)\/$/;
/** Beside a word that is part of something longer, such as a path, a host or an identifier. */
const JOINED_BEFORE = /[^\s"'“‘([,;|*=>]$/;
const JOINED_AFTER = /^(?:[^\s"'’”)\],;|*<.!?:]|[.!?:]\S)/;

const isUpperCase = (word: string): boolean => word === word.toUpperCase();
const textBefore = ({ input, index }: RegExpExecArray): string => input.slice(Math.max(0, index - 12), index);

function standsAlone(match: RegExpExecArray): boolean {
  const end = match.index + match[0].length;
  return !JOINED_BEFORE.test(textBefore(match)) && !JOINED_AFTER.test(match.input.slice(end, end + 2));
}

/** How many names a capitalised word may hold: `AntonWrobel` has two, and `ReadOnly` and `CodeQL` none. */
export function namesIn(word: string): number {
  if (NAME_PREFIX.test(word)) return isCommonWord(word) ? 0 : 1;
  const pieces = piecesOf(word);
  if (pieces.length === 1) return Number(isRareWord(word) || SHORT_NAME.test(word));
  return pieces.length <= 3 && pieces.every((piece) => !isUpperCase(piece) && isRareWord(piece)) ? 2 : 0;
}

function nameInCapitalised(run: RegExpExecArray, setting: Setting): Range[] {
  // Most runs have only common words, which is cheaper to find out without their positions.
  if (!run[0].match(CAPITALISED_WORD)?.some((word) => namesIn(word) > 0)) return [];
  const words = [...run[0].matchAll(CAPITALISED_WORD)];
  const rare = words.filter(([word]) => namesIn(word) > 0);
  const [first, last] = [rare[0], rare.at(-1)];
  if (!first || !last || IN_TIME_ZONE.test(textBefore(run))) return [];
  const isSpaced = /[ ,^]/.test(run[0]);
  const isPair = rare.length > 1 || namesIn(first[0]) > 1;

  // Capitals alone are mostly constants and abbreviations.
  if (rare.every(([word]) => isUpperCase(word))) {
    const isLong = rare.some(([word]) => word.length > 3);
    const isAll = setting === 'unknown' && run[0] === run.input && isUpperCase(run[0]);
    return isSpaced && isLong && (isPair || isAll) ? wholeMatch(run) : [];
  }
  if (setting === 'unknown' && ALL_OF_A_NAME.test(run.input)) return [[0, run.input.length]];
  if (isPair && !isSpaced) return [[run.index + first.index, run.index + last.index + last[0].length]];
  const opensSpacedRun = setting === 'pointer' && isSpaced && first.index === 0;
  const isEnough = setting === 'unknown' && (isSpaced || (standsAlone(run) && !run[0].includes('.')));
  return isPair || opensSpacedRun || isEnough ? wholeMatch(run) : [];
}

/** `ada.lovelace`, `ADA_LOVELACE` and `a.lovelace`, as a whole value or one step of a path or key. */
function nameInJoined(match: RegExpExecArray, setting: Setting): Range[] {
  const [joined] = match;
  if (setting === 'label' || (joined.includes('-') && isUpperCase(joined))) return [];
  const words = joined.match(LETTERS) ?? [];
  const isRare = words.map((word) => isRareWord(word) || SHORT_NAME.test(word[0]!.toUpperCase() + word.slice(1)));
  const rare = words.filter((_, at) => isRare[at]);
  const hasPair = isRare.some((is, at) => is && isRare[at + 1]);
  const hasCommon = words.some((word, at) => word.length > 2 && !isRare[at]);
  const hasInitial = !hasCommon && words.some((word) => word.length === 1) && rare.some((word) => word.length > 3);
  if (setting === 'unknown' && joined === match.input) return hasPair || hasInitial ? wholeMatch(match) : [];

  // Folders, hosts and ids are often rare words too, but seldom ones joined by a dot, or two long ones.
  const isLong = match.input.includes('/') || rare.every((word) => word.length > 4);
  if (hasCommon || (joined.includes('-') && !isLong)) return [];
  const isDotted = joined.includes('.') && words.at(-1)!.length > 3 && (hasPair || hasInitial);
  return isDotted || (hasPair && rare.every((word) => word.length > 3)) ? wholeMatch(match) : [];
}

const ifRare: NameForm['confirm'] = (match) => (isRareWord(match[0]) ? wholeMatch(match) : []);

const inUnknown =
  (test: (match: RegExpExecArray) => boolean): NameForm['confirm'] =>
  (match, setting) =>
    setting === 'unknown' && test(match) ? wholeMatch(match) : [];

export const NAME_FORMS: () => readonly NameForm[] = lazy(() => [
  {
    hint: /\b[MDPSHF][a-zRS]{1,4}\.?[ _]/,
    pattern: new RegExp(`${WORD_START}${TITLE}\\.?(?:[ _]${CAPITALISED}\\.?){1,4}`, 'g'),
    confirm: wholeMatch,
  },
  {
    hint: /[A-Z][a-z]|[A-Z]{2}[ ,^]|[\u00c0-\u058f\u1e00-\u1fff]/,
    pattern: new RegExp(
      `${WORD_START}${CAPITALISED}(?:${GAP}(?:${PARTICLE}${GAP}){0,2}${CAPITALISED}){0,5}${WORD_END}`,
      'g',
    ),
    confirm: nameInCapitalised,
  },
  {
    // A word in lower case among others. With one other word, the two are taken for a name together.
    hint: / /,
    pattern: new RegExp(`^[${LOWER}]{2,24},? [${LOWER}]{2,24}$|${WORD_START}[${LOWER}]{3,24}${WORD_END}`, 'g'),
    confirm: inUnknown((match) => standsAlone(match) && piecesOf(match[0]).some(isRareWord)),
  },
  {
    hint: /[^\d][._+-][^\d]/,
    pattern: new RegExp(
      `(?<=^|[:#\\\\]|(?<!/)/)[${LETTER}]{1,24}(?:[._+-][${LETTER}]{1,24}){1,4}\\d{0,4}(?=$|[/\\\\:#?\\s])`,
      'g',
    ),
    confirm: nameInJoined,
  },
  {
    // As on a ticket, `LOVELACE/ADA MS`, and with a title in lower case, `dr_lovelace`.
    hint: /[A-Z]\/[A-Z]|^(?:mrs?|ms|dr)[._]/,
    pattern: /^[A-Z]{4,24}\/[A-Z]{3,24}\b|(?<=^(?:mrs?|ms|dr)[._])[a-z]{3,24}$/g,
    confirm: inUnknown(([found]) => piecesOf(found).every(isRareWord)),
  },
  {
    // What a search with wildcards looks for: `**/Ada*`, `%Ada%`.
    hint: /[*%]/,
    pattern: new RegExp(`${WORD_START}[${UPPER}][${LOWER}]{2,24}(?=\\*|%(?!\\w\\w))`, 'g'),
    confirm: ifRare,
  },
  {
    // Whose it is: `Ada's list`, `Adas-MacBook`, `adas_iphone`.
    hint: /['’]s|s[ _-](?:i|mac|pixel|galaxy|laptop|phone|watch)/i,
    pattern: new RegExp(
      `(?<![${LETTER}])[${LETTER}]{3,24}(?=['’]s\\b|s[ _-](?:iphone|ipad|imac|macbook|pixel|galaxy|laptop|phone|watch))`,
      'gi',
    ),
    confirm: ifRare,
  },
  {
    // The slug of a page: `Notes-on-Philippa-leaving`.
    hint: /[a-z]-[A-Z][a-z]/,
    pattern: new RegExp(`(?<=\\b[a-z]{2,20}-)[${UPPER}][${LOWER}]{2,24}(?=-|$)`, 'g'),
    confirm: ifRare,
  },
  { hint: /[\u3041-\ud7a3]/, pattern: ADDRESSED_NAME, confirm: wholeMatch },
  {
    hint: /[\u05d0-\ud7a3]/,
    pattern: CASELESS_RUN,
    confirm: (match, setting) =>
      setting !== 'label' &&
      (isCaselessName(match[0]) || (setting === 'unknown' && match[0].split(/[ \u3000]/).some(isCaselessName)))
        ? wholeMatch(match)
        : [],
  },
]);
