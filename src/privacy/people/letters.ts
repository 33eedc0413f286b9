// What goes between the brackets of a character class. Each `\p{L}` in a pattern takes about a millisecond to compile,
// which the first call would have to wait for; these take a tenth of that.

/** Latin with its accents, Greek, Cyrillic and Armenian. */
export const LETTER = 'A-Za-zÀ-ÖØ-öø-ɏ\\u0300-\\u052f\\u0531-\\u0587\\u1e00-\\u1fff';

/** In these blocks capitals and small letters take turns. */
const MIXED_BLOCKS = [
  [0x100, 0x24f],
  [0x460, 0x52f],
  [0x1e00, 0x1eff],
] as const;

const mixed = MIXED_BLOCKS.map(([first, last]) =>
  String.fromCharCode(...Array.from({ length: last - first + 1 }, (_, at) => first + at)),
).join('');

export const UPPER: string = `A-ZÀ-ÖØ-ÞΆ-ΏΑ-ΫЀ-ЯԱ-Ֆ${mixed.replace(/\P{Lu}/gu, '')}`;
export const LOWER: string = `a-zß-öø-ÿ\\u0300-\\u036fά-ώа-џա-և${mixed.replace(/\p{Lu}/gu, '')}`;

/** Hebrew to Ethiopic, kana, Han and Hangul. */
export const CASELESS = '\\u05d0-\\u139f\\u3005\\u3041-\\u30fa\\u30fc\\u3400-\\ud7a3';
