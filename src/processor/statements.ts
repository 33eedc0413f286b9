/** Quoted text, open at the end too, and comments; numbers that are long enough to be someone's. */
const LITERAL = /'(?:[^'\\]|\\[^]|'')*(?:'|\\?$)|\$(\w*)\$[^]*?(?:\$\1\$|$)|(?<![\w$.])\d{5,}(?:\.\d+)?\b/g;
/** In double quotes, SQL has names and other languages have text. */
const QUOTED_TEXT = /(?<=(?:[=:]|\blike) {0,4})"(?:[^"\\]|\\[^])*(?:"(?!\.)|\\?$)/gi;
const SQL_VERB = /^\s{0,8}(?:select|insert|update|delete|with|merge|alter|create)\s/i;
const OTHER_SQL_START = /^\s{0,8}(?:[(/]|--|(?:drop|truncate|call|exec|explain|begin|commit|rollback)\b)/i;

/** By their names in the conventions. Cassandra, Cosmos DB and Couchbase quote their values as SQL does. */
const SQL_SYSTEM =
  /sql|postgres|maria|oracle|db2|cockroach|clickhouse|cassandra|cosmos|couchbase|snowflake|redshift|bigquery|spanner|duckdb|trino|presto|hive|hana|teradata|vertica|sybase|informix|firebird|derby|^h2/i;
/** `HSET`, `JSON.GET`, `db.orders.find`, or the first key of `{"find": …}`. */
const COMMAND = /^[\s{"']{0,16}([A-Za-z][\w.]{0,63})(?:$|[\s("':])/;

export function withoutLiterals(statement: string): string {
  return statement.replace(LITERAL, '?').replace(QUOTED_TEXT, '?');
}

export function startsAsSql(text: string): boolean {
  return SQL_VERB.test(text);
}

/** Other databases take their values unquoted, where nothing tells them from the rest, so only the command stays. */
export function withoutValues(statement: string, system: string | undefined): string {
  const isSql = system ? SQL_SYSTEM.test(system) : SQL_VERB.test(statement) || OTHER_SQL_START.test(statement);
  return isSql ? withoutLiterals(statement) : (COMMAND.exec(statement)?.[1] ?? '?');
}
