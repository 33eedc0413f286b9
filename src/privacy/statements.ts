import { MARKER } from './markers.js';
import { hasOnlyCommonWords } from './people/common-words.js';
import { anyOf } from './values/rule-types.js';

// What stays of text that is written for a machine: SQL, a command line, a filter.

export const LONGEST_SQL = 2_048;
const MOST_TABLES = 8;

const IDENTIFIER = '(?:[A-Za-z_][\\w$]{0,63}|"\\w{1,64}"|`[\\w.-]{1,128}`|\\[\\w{1,64}\\])';
const TABLE = `${IDENTIFIER}(?:\\.${IDENTIFIER}){0,2}`;
const AFTER_TABLE = '(?:\\s*(?:$|[;,()])|(?:\\s+\\w+){0,2}\\s+(?:where|join|order|group|limit|using|union)\\b)';

/** Enough of each statement's grammar to tell it from a sentence that starts with the same word. */
const SQL = new RegExp(
  `^\\s*(?:explain\\s+(?:analyze\\s+)?)?(?:${[
    `(?:insert|replace|merge)\\s+(?:or\\s+\\w+\\s+|ignore\\s+)?into\\s+${TABLE}\\s*(?:\\(|values|select|set|using|as)`,
    `update\\s+${TABLE}(?:\\s+\\w+){0,2}\\s+set\\s+\\S+\\s*=`,
    `delete\\s+from\\s+${TABLE}${AFTER_TABLE}`,
    '(?:create|alter|drop|truncate)\\s+(?:(?:or replace|unique|temp|temporary|materialized)\\s+)?(?:table|view|index)\\s',
    `with\\s+(?:recursive\\s+)?\\w+\\s+as\\s*\\(`,
  ].join('|')})`,
  'i',
);
const SELECT = /^\s*(?:explain (?:analyze )?)?select (?<columns>.*?)\bfrom /i;
const COLUMNS = /[*,(_]|^(?:distinct |top \d+ )?[\w."`]+ $/i;
const SOURCE = new RegExp(`^(?:\\(|${TABLE}${AFTER_TABLE})`, 'i');
const VERB = 'select|insert|replace|merge|update|delete|create|alter|drop|truncate|with|explain';
const OPENS_SQL = new RegExp(`^\\s{0,64}(?:(?:${VERB})\\s|--\\s|/\\*)`, 'i');
const SUMMARY = new RegExp(`^(?:${VERB.toUpperCase()})(?: [A-Za-z_][\\w$.-]*){0,${MOST_TABLES}} \\[redacted\\]$`);

const TEXT_OR_COMMENT = anyOf([
  /"(\w+)"/, // A name in quotes, which stays.
  /'(?:[^'\\]|\\[^])*(?:'|\\?$)|"(?:[^"\\]|\\[^])*(?:"|\\?$)/,
  /\$(?<tag>\w*)\$[^]*?(?:\$\k<tag>\$|$)/, // PostgreSQL's dollar quotes.
  /(?:--|#)[^\n]*|\/\*[^]*?(?:\*\/|$)/,
]);
const BEFORE_TABLES = '(?:(?<!distinct )\\bfrom|\\bjoin|\\binto|^ ?update|\\btable(?: if(?: not)? exists)?) ';
const TABLE_LIST = `${TABLE}(?:(?: \\w+)?, ?${TABLE})*`;
const NAMED_TABLE = new RegExp(`${BEFORE_TABLES}(?!(?:select|lateral|outfile)\\b)(${TABLE_LIST})`, 'gi');

export function mayBeSql(text: string): boolean {
  return OPENS_SQL.test(text);
}

function isSql(code: string): boolean {
  const select = SELECT.exec(code);
  if (!select) return SQL.test(code);
  const columns = select.groups!.columns!;
  if (/SELECT .*FROM $/.test(select[0])) return true;
  // The first `from` may be a function's, as in `extract(year from created)`.
  return COLUMNS.test(columns) && (columns.includes('(') || SOURCE.test(code.slice(select[0].length)));
}

/** The verb and the tables of an SQL statement, as in `SELECT orders [redacted]`. Undefined for any other text. */
export function summaryOfSql(text: string): string | undefined {
  const head = text.slice(0, LONGEST_SQL);
  if (SUMMARY.test(head)) return head;
  const code = head
    .replace(TEXT_OR_COMMENT, (found, name?: string) => (name ? found : /^['"$]/.test(found) ? "''" : ' '))
    .replace(/\s+/g, ' ');
  const verb = /[a-z]+/i.exec(code)?.[0];
  // A sentence starts with a capital and goes on in lower case; SQL seldom does.
  if (!verb || (/^[A-Z][a-z]/.test(verb) && !/[*=]/.test(code)) || !isSql(code)) return undefined;
  const tables = new Set(
    [...code.matchAll(NAMED_TABLE)].flatMap(([, list]) => list!.replace(/["`[\]]/g, '').split(/(?: \w+)?, ?/)),
  );
  const summary = [verb.toUpperCase(), ...[...tables].slice(0, MOST_TABLES), MARKER.redacted].join(' ');
  return SUMMARY.test(summary) ? summary : undefined;
}

/** The Redis commands that carry a password, or a value after their key. Some are English words in lower case. */
const REDIS_DATA =
  /^\s{0,8}(?:auth(?= \S)|(?:[hm]set|hmset|h?setnx|p?setex|getset|[lr]push|[szx]add|geoadd|json\.set)(?= \S+ \S))/i;
const REDIS_DATA_IN_CAPITALS = /^\s{0,8}(?:SET|APPEND|PUBLISH|EVAL)(?= \S+ \S)/;
const PROGRAM = /^\s*([a-z][\w.+-]{0,31}|[A-Z]{2,16})\s/;

export function summaryOfRedis(command: string): string | undefined {
  const name = (REDIS_DATA.exec(command) ?? REDIS_DATA_IN_CAPITALS.exec(command))?.[0];
  return name && `${name} ${MARKER.redacted}`;
}

/** What stays of a command line that cannot be kept. */
export function programOf(command: string): string {
  const program = PROGRAM.exec(command)?.[1];
  return program ? `${program} ${MARKER.redacted}` : MARKER.redacted;
}

const QUOTED = /(["'])((?:\\.|(?!\1)[^\\])*)(\1|\\?$)/gs;
const COMPARISON =
  /(?<![\w.$/-])[\w.$/-]{1,64} ?(?:[!<>]?[=~]|[<>]|\b(?:eq|ne|[gl][te]|like|(?:not )?in(?= ?\()|is(?= (?:not )?(?:null|empty)))\b)/gi;
const KEYWORD = /\b(?:AND|OR|NOT|ORDER BY|ASC|DESC|and|or)\b|\[redacted\]/g;

/** A filter without the text that it looks for, and what is left of it besides its grammar. Undefined if it is none. */
export function readFilter(text: string): { readonly masked: string; readonly operands: string } | undefined {
  if (text.search(COMPARISON) < 0 && !/\w\([^)]{0,80}["']/.test(text)) return undefined;
  const masked = text.replace(QUOTED, (found, open: string, inside: string, close: string) => {
    const isLabel = inside.length <= 32 && !/\d{5}|\d \w/.test(inside) && inside.split(' ').length <= 3;
    return isLabel && hasOnlyCommonWords(inside) ? found : open + MARKER.redacted + close;
  });
  return { masked, operands: masked.replace(QUOTED, '').replace(COMPARISON, '').replace(KEYWORD, '') };
}

const SERVER_AND_DATABASE =
  /^(?:server|host|data source)=(?:tcp:)?[\w.,\\-]{1,100};(?:(?:port|database|initial catalog)=[\w-]{1,64};){0,2}(?=.)/i;

/** Of a connection string in ADO.NET's form, the server and database that it starts with. */
export function summaryOfConnection(text: string): string | undefined {
  const start = SERVER_AND_DATABASE.exec(text)?.[0];
  return start && start + MARKER.secret;
}
