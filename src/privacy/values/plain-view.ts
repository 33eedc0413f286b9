/** A string as a reader would see it, and for each of its characters the index it came from. */
export interface PlainView {
  readonly text: string;
  /** One longer than the text: the last entry is the source's length. */
  readonly origin: readonly number[];
}

const DISGUISED =
  /(?:%(?:25)*[\da-f]{2})+|(?<!\\)\\+(?:u[\da-f]{4}|[nrt/])|&#(?:\d{1,6}|x[\da-f]{1,5});|&(?:amp|nbsp|commat);|[^\p{ASCII}]/giu;
const ESCAPE_SIGN = /[%\\&]/;
const NOT_ASCII = /[\u0080-\uffff]/;
const NAMED_ENTITY: Readonly<Record<string, string>> = { '&amp;': '&', '&nbsp;': ' ', '&commat;': '@' };

/** Unicode lays out each script's digits in runs of ten, from zero up. */
function digitValue(digit: string): string {
  const code = digit.codePointAt(0)!;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero -= 1;
  return String((code - zero) % 10);
}

function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text;
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\p{Pd}\u2212]/gu, '-')
    .replace(/(?!\d)\p{Nd}/gu, digitValue);
}

const REMEMBERED_CHARACTERS = 2_000;
const foldedCharacters = new Map<string, string>();

function foldCharacter(character: string): string {
  let folded = foldedCharacters.get(character);
  if (folded !== undefined) return folded;
  // A ligature that expands to a phrase hides nothing, and would multiply the work.
  folded = fold(character).slice(0, 4);
  if (foldedCharacters.size >= REMEMBERED_CHARACTERS) foldedCharacters.clear();
  if (character.length <= 2) foldedCharacters.set(character, folded);
  return folded;
}

function unescape(disguised: string): string {
  if (disguised.length === 1) return disguised;
  if (disguised.startsWith('\\')) {
    const escape = disguised.replaceAll('\\', '');
    if (escape.length > 1) return String.fromCharCode(Number.parseInt(escape.slice(1), 16));
    return escape === '/' ? '/' : ' ';
  }
  if (disguised.startsWith('&#')) return String.fromCodePoint(Number(`0${disguised.slice(2, -1)}`));
  return NAMED_ENTITY[disguised.toLowerCase()] ?? disguised;
}

/** Each character of a percent-encoded run with the length of its source, so that a mask covers just its own. */
function* percentDecoded(run: string): Generator<[plain: string, sourceLength: number]> {
  for (const [encoded] of run.matchAll(/%(?:25)*[\da-f]{2}(?:%(?:25)*[89ab][\da-f])*/gi)) {
    const bytes = Buffer.from(encoded.replace(/%(?:25)*(?=[\da-f]{2})/gi, ''), 'hex');
    yield [bytes.toString(), encoded.length];
  }
}

/**
 * Undoes percent-encoding, escapes, entities, full-width and other scripts' digits, odd dashes and invisible
 * characters, so that one pattern serves every spelling. Undefined when there is nothing to undo.
 */
export function plainViewOf(source: string): PlainView | undefined {
  if (!ESCAPE_SIGN.test(source) && fold(source) === source) return undefined;
  let text = '';
  const origin: number[] = [];
  let read = 0;
  const copyUpTo = (end: number): void => {
    text += source.slice(read, end);
    while (read < end) origin.push(read++);
  };
  for (const { 0: found, index } of source.matchAll(DISGUISED)) {
    copyUpTo(index);
    const parts = found.startsWith('%') ? percentDecoded(found) : [[unescape(found), found.length] as const];
    for (const [decoded, sourceLength] of parts) {
      text += foldCharacter(decoded);
      while (origin.length < text.length) origin.push(read);
      read += sourceLength;
    }
  }
  copyUpTo(source.length);
  origin.push(source.length);
  return text === source ? undefined : { text, origin };
}
