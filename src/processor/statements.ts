import { MARKER } from '../privacy/markers.js';
import { tokensOf, type Token } from '../privacy/sql/tokens.js';

/** Long enough to be someone's. */
const LONG_NUMBER = /^\d{5}/;
/** In double quotes, SQL has names and other languages have text. These come before a value. */
const BEFORE_VALUE = /(?:[=:[]|\blike|\b(?:in|values) ?\(|\? ?,) ?$/i;
const SQL_VERB = /^\s{0,8}(?:select|insert|update|delete|with|merge|alter|create)\s/i;
const OTHER_SQL_START = /^\s{0,8}(?:[(/]|--|(?:drop|truncate|call|exec|explain|begin|commit|rollback)\b)/i;

/** By their names in the conventions. Cassandra, Cosmos DB and Couchbase quote their values as SQL does. */
const SQL_SYSTEM =
  /sql|postgres|maria|oracle|db2|cockroach|clickhouse|cassandra|cosmos|couchbase|snowflake|redshift|bigquery|spanner|duckdb|trino|presto|hive|hana|teradata|vertica|sybase|informix|firebird|derby|^h2/i;
/** `HSET`, `JSON.GET`, `db.orders.find`, or the first key of `{"find": …}`. */
const COMMAND = /^[\s{"']{0,16}([A-Za-z][\w.]{0,63})(?:$|[\s("':])/;

function isLiteral({ type, text }: Token, before: string, after: Token | undefined): boolean {
  if (type === 'quoted') return BEFORE_VALUE.test(before) && after?.text !== '.';
  return type === 'text' || (type === 'number' && LONG_NUMBER.test(text));
}

/** SQL or GraphQL that a program wrote, whose names are its own. Comments go too. */
export function withoutLiterals(statement: string): string {
  const tokens = tokensOf(statement, false);
  const parts: string[] = [];
  tokens.forEach((token, at) => {
    const kept = token.type === 'unread' ? MARKER.redacted : token.text;
    const text = isLiteral(token, parts.slice(-2).join(''), tokens[at + 1]) ? '?' : kept;
    parts.push(token.isSpaced && at > 0 ? ` ${text}` : text);
  });
  return parts.join('');
}

export function startsAsSql(text: string): boolean {
  return SQL_VERB.test(text);
}

/** Other databases take their values unquoted, where nothing tells them from the rest, so only the command stays. */
export function withoutValues(statement: string, system: string | undefined): string {
  const isSql = system ? SQL_SYSTEM.test(system) : SQL_VERB.test(statement) || OTHER_SQL_START.test(statement);
  return isSql ? withoutLiterals(statement) : (COMMAND.exec(statement)?.[1] ?? '?');
}
