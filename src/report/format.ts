const ABSENT = '-';
const MARKS = /["`]/g;

/** Control characters, line separators and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Spells out, as JSON would, each character that could drive a terminal or disguise its neighbours. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The only way that text reaches a terminal, so a line break in a span cannot forge a line. */
export function printableLines(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join('');
}

export function jsonLines(value: unknown): string[] {
  return JSON.stringify(value, null, 2).split('\n');
}

const grouped = new Intl.NumberFormat('en-US');

export function count(value: number | null): string {
  return value === null ? ABSENT : grouped.format(value);
}

export function counted(value: number, noun: string, plural = `${noun}s`): string {
  return `${count(value)} ${value === 1 ? noun : plural}`;
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

/** Words that a caller may have chosen go between these marks and no others, so that a reader can tell them from ours. */
export function quoted(text: string): string {
  return `"${text.replace(MARKS, "'")}"`;
}

/** The same, for a name. */
export function named(text: string): string {
  return `\`${text.replace(MARKS, "'")}\``;
}

export function percent(rate: number | null): string {
  if (rate === null) return ABSENT;
  // Rounding must not turn "some" into "none" or "all".
  if (rate > 0 && rate < 0.001) return '<0.1%';
  if (rate < 1 && rate > 0.999) return '>99.9%';
  return `${Number((rate * 100).toFixed(1))}%`;
}

export function duration(ms: number | null): string {
  if (ms === null) return ABSENT;
  if (ms < 999.5) return `${short(ms)} ms`;
  if (ms < 60_000) return `${short(ms / 1000)} s`;
  if (ms < 3_600_000) return `${short(ms / 60_000)} min`;
  return ms < 86_400_000 ? `${short(ms / 3_600_000)} h` : `${short(ms / 86_400_000)} d`;
}

export function bytes(size: number | null): string {
  if (size === null) return ABSENT;
  if (size < 1024) return `${size} B`;
  return size < 1024 ** 2 ? `${short(size / 1024)} KB` : `${short(size / 1024 ** 2)} MB`;
}

export function timestamp(iso: string): string {
  return iso.slice(0, 19).replace('T', ' ');
}

function short(value: number): string {
  return count(Number(value.toFixed(value < 1 ? 2 : value < 100 ? 1 : 0)));
}
