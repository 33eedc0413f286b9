/** Stands where text was taken out. It is no letter, digit or space. */
export const GAP = '…';

const CLOSER_OF: Readonly<Record<string, string>> = {
  '"': '"',
  "'": "'",
  '`': '`',
  '“': '”',
  '‘': '’',
  '„': '“”',
  '‚': '‘’',
  '«': '»',
  '»': '«',
  '‹': '›',
  '「': '」',
  '『': '』',
  '＂': '＂',
};
const OPENER = new RegExp(`[${Object.keys(CLOSER_OF).join('')}]`, 'g');
const WORD_CHARACTER = /[\wÀ-ɏ]/;
const APOSTROPHE = /['’]/;
/** Python's `b'…'` and `u'…'`. */
const STRING_PREFIX = /(?:^|\W)[bur]$/;
const BEFORE_A_QUOTATION = /[\s([=]/;

const isInWord = (character = ''): boolean => WORD_CHARACTER.test(character);

/** Whether the next of these marks can only close a quotation, so that the one before it did not: `'the users' list'`. */
function closesLater(text: string, from: number, opener: string, closers: string): boolean {
  for (let index = from; index < text.length; index++) {
    const mark = text[index]!;
    if (mark !== opener && !closers.includes(mark)) continue;
    if (isInWord(text[index - 1]) && isInWord(text[index + 1]) && !STRING_PREFIX.test(text.slice(index - 2, index)))
      continue;
    return closers.includes(mark) && !BEFORE_A_QUOTATION.test(text[index - 1]!) && !isInWord(text[index + 1]);
  }
  return false;
}

/** Where the quotation that opens here ends. It may hold others with the same marks; left open, it runs to the end. */
function endOfQuotation(text: string, start: number): number {
  const opener = text[start]!;
  const closers = CLOSER_OF[opener]!;
  let depth = 1;
  for (let index = start + 1; index < text.length; index++) {
    const mark = text[index]!;
    const next = text[index + 1];
    if (mark === '\\' && next === opener && text[start - 1] !== '\\') index += 1;
    else if (
      mark === opener &&
      (!closers.includes(mark) || (BEFORE_A_QUOTATION.test(text[index - 1]!) && isInWord(next)))
    )
      depth += 1;
    else if (!closers.includes(mark) || (APOSTROPHE.test(mark) && isInWord(next))) continue;
    else if (depth > 1) depth -= 1;
    else if (!closesLater(text, index + 1, opener, closers)) return index + 1;
  }
  return text.length;
}

function endOfFence(text: string, start: number): number {
  const closer = text.indexOf('```', start + 3);
  return closer < 0 ? text.length : closer + 3;
}

/** Replaces each quotation, marks included. `rewrite` is given its inside, and the text just before it. */
export function replaceQuotations(text: string, rewrite: (quoted: string, before: string) => string): string {
  let kept = '';
  let end = 0;
  for (const { 0: mark, index } of text.matchAll(OPENER)) {
    if (index < end) continue;
    const before = text.slice(Math.max(0, index - 24), index);
    if (mark === "'" && isInWord(before.at(-1)) && !STRING_PREFIX.test(before)) continue;
    kept += text.slice(end, index);
    end = text.startsWith('```', index) ? endOfFence(text, index) : endOfQuotation(text, index);
    kept += rewrite(text.slice(index + 1, end - 1), before);
  }
  return kept + text.slice(end);
}
