import { MARKER } from './markers.js';
import { hasOnlyCommonWords } from './people/common-words.js';

// What stays of text that is written for a machine: a command line, a filter, a connection string.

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
