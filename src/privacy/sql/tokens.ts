import { ANY_MARKER } from '../markers.js';
import { CASELESS, LETTER } from '../people/letters.js';

/**
 * `name` is in backticks or brackets, and `quoted` in double quotes, which some dialects use for names and others for
 * text. `unread` is the last token, and stands for all that could not be read with certainty.
 */
export type TokenType = 'word' | 'name' | 'quoted' | 'text' | 'number' | 'sign' | 'marker' | 'other' | 'unread';

export interface Token {
  readonly type: TokenType;
  readonly text: string;
  readonly start: number;
  /** Whether white space or a comment stands before it. */
  readonly isSpaced: boolean;
}

const UNCERTAIN = -1;
const IN_WORD = `[\\w${LETTER}${CASELESS}]`;

/** In order. No dialect has a word with `@` inside but for an account or a link, so that is someone's address. */
const PLAIN_TOKENS: readonly (readonly [TokenType, string])[] = [
  ['marker', ANY_MARKER.source],
  ['name', '`[^`\'"\\n]*`|\\[[A-Za-z_][\\w ]*\\]'],
  ['text', '\\w[\\w.+-]{0,63}@\\w[\\w.-]*'],
  ['number', `\\.?\\d(?:[eE][+-](?=\\d)|[\\w.])*`],
  ['word', `${IN_WORD}+(?:\\$\\w+(?![\\w$]))?`],
  ['sign', '\\$\\d{1,2}(?!\\w)|::|<>|[<>!]=|#?>>?|[-+*/%=<(),.;:@?&|^~![\\]]'],
  ['other', '[^]'],
];
const PLAIN_TOKEN = new RegExp(PLAIN_TOKENS.map(([, source]) => `(${source})`).join('|'), 'y');

const SPACE = /\s*/y;
/** `#>` is an operator of PostgreSQL, and `#name` after these words a temporary table. */
const LINE_COMMENT = /(?:--|\/\/|#(?!>>? ?['?]))[^\n]*/y;
const TEMPORARY_TABLE = /(?<=\b(?:from|join|into|table|update) )#+\w/iy;
const COMMENT_EDGE = /\/\*|\*\//g;

const OPENING = /(?:u&|_[a-z\d]{1,12}|n?q|[bxrne]|rb|br)?['"]|\$(?:[a-z_]\w{0,63})?\$/iy;
const CLOSING_BRACKET: Readonly<Record<string, string>> = { '[': ']', '(': ')', '{': '}', '<': '>' };
const WITH_DOUBLING = /'(?:[^']|'')*'(?!')|"(?:[^"]|"")*"(?!")/y;
const WITH_BACKSLASH = /'(?:[^'\\]|\\[^]|'')*'(?!')|"(?:[^"\\]|\\[^]|"")*"(?!")/y;
const TRIPLE = /('''|""")(?:[^\\]|\\[^])*?\1/y;
const GLUED = new RegExp(IN_WORD);
const TAKES_TEXT = /^(?:select|like|in|and|or|as|when|then|else|date|time|timestamp|interval)$/i;

function endOf(pattern: RegExp, sql: string, start: number): number | undefined {
  pattern.lastIndex = start;
  return pattern.test(sql) ? pattern.lastIndex : undefined;
}

/** Where a dialect takes a comment for code, text that opens in it would run on past its end. */
const opensText = (comment: string): boolean => /['"`$]|\/\*/.test(comment.replace(/'[^'"\\]*'|"[^'"\\]*"/g, ''));

/** Some dialects nest comments and some do not, so the longer reading counts. */
function endOfBlockComment(sql: string, start: number): number {
  let depth = 0;
  let firstEnd: number | undefined;
  COMMENT_EDGE.lastIndex = start;
  for (let edge = COMMENT_EDGE.exec(sql); edge; edge = COMMENT_EDGE.exec(sql)) {
    const end = edge.index + 2;
    depth += edge[0] === '/*' ? 1 : -1;
    if (edge[0] === '*/') firstEnd ??= end;
    if (depth === 0) return opensText(sql.slice(firstEnd, end)) ? UNCERTAIN : end;
  }
  return UNCERTAIN;
}

function endOfComment(sql: string, start: number): number | undefined {
  if (sql.startsWith('/*', start)) return endOfBlockComment(sql, start);
  const end = endOf(LINE_COMMENT, sql, start);
  if (end === undefined) return undefined;
  const comment = sql.slice(start, end);
  const isCommentToAll = /^--(?:[ \t][^\r]*)?\r?$/.test(comment);
  const mayRunOn = !isCommentToAll && end < sql.length && opensText(comment);
  return mayRunOn || endOf(TEMPORARY_TABLE, sql, start) ? UNCERTAIN : end;
}

/** Where the next token starts, past white space and comments. Negative if that is uncertain. */
export function startOfToken(sql: string, from: number): number {
  for (let at = from; at !== UNCERTAIN;) {
    const start = endOf(SPACE, sql, at)!;
    const end = '-/#'.includes(sql[start]!) ? endOfComment(sql, start) : undefined;
    if (end === undefined) return start;
    at = end;
  }
  return UNCERTAIN;
}

/** Undefined if the text is never closed. It is uncertain unless every dialect that has its opening ends it alike. */
function endOfText(sql: string, opening: string, start: number): number | undefined {
  const inside = start + opening.length;
  const after = (closing: string, from: number): number | undefined => {
    const at = sql.indexOf(closing, from);
    return at < 0 ? undefined : at + closing.length;
  };
  if (opening.startsWith('$')) return after(opening, inside);
  if (/q'/i.test(opening)) return after(`${CLOSING_BRACKET[sql.charAt(inside)] ?? sql.charAt(inside)}'`, inside + 1);
  const end = endOf(WITH_BACKSLASH, sql, inside - 1);
  if (/^e'/i.test(opening)) return end;
  const endIfTriple = endOf(TRIPLE, sql, inside - 1) ?? end;
  return end === endOf(WITH_DOUBLING, sql, inside - 1) && end === endIfTriple ? end : UNCERTAIN;
}

const UNREAD: Token = { type: 'unread', text: '', start: 0, isSpaced: true };

function plainTokenAt(sql: string, start: number, isSpaced: boolean): Token {
  PLAIN_TOKEN.lastIndex = start;
  const match = PLAIN_TOKEN.exec(sql)!;
  return { type: PLAIN_TOKENS[match.indexOf(match[0], 1) - 1]![0], text: match[0], start, isSpaced };
}

/** A stray quote, as in 'O'Brien', turns text into code and code into text, and any quote before it may be the one. */
function upToFirstText(tokens: readonly Token[], quote: string): Token[] {
  const first = tokens.findIndex(({ type, text }) => type === 'text' || text.startsWith(quote));
  return [...tokens.slice(0, first), { ...tokens[first]!, type: 'text' }, UNREAD];
}

/** The tokens of SQL in any dialect, without comments. `isHead` says that the statement goes on past this text. */
export function tokensOf(sql: string, isHead: boolean): Token[] {
  const tokens: Token[] = [];
  for (let end = 0; ;) {
    const start = startOfToken(sql, end);
    if (start === UNCERTAIN) return [...tokens, UNREAD];
    if (start === sql.length) return tokens;
    const isSpaced = start > end;
    const inside = endOf(OPENING, sql, start);
    if (inside === undefined) {
      tokens.push(plainTokenAt(sql, start, isSpaced));
      end = start + tokens.at(-1)!.text.length;
      continue;
    }

    const opening = sql.slice(start, inside);
    const quote = opening.at(-1)!;
    const previous = tokens.at(-1);
    if (!isSpaced && previous && GLUED.test(sql[start - 1]!) && !TAKES_TEXT.test(previous.text)) {
      return upToFirstText(tokens.with(-1, { ...previous, type: 'text' }), quote);
    }
    const closed = endOfText(sql, opening, start);
    const isClosed = closed !== undefined && closed !== UNCERTAIN;
    const text = isClosed ? sql.slice(start, closed) : opening;
    tokens.push({ type: opening === '"' && isClosed ? 'quoted' : 'text', text, start, isSpaced });
    if (closed === undefined ? !isHead : GLUED.test(sql.charAt(closed))) return upToFirstText(tokens, quote);
    if (!isClosed) return [...tokens, UNREAD];
    end = closed;
  }
}
