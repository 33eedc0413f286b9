/** Quoted text, open at the end too, and comments; numbers that are long enough to be someone's. */
const LITERAL = /'(?:[^'\\]|\\[^]|'')*(?:'|\\?$)|\$(\w*)\$[^]*?(?:\$\1\$|$)|(?<![\w$.])\d{5,}(?:\.\d+)?\b/g;
/** In double quotes, SQL has names and other languages have text. */
const QUOTED_TEXT = /(?<=(?:[=:]|\blike) {0,4})"(?:[^"\\]|\\[^])*(?:"(?!\.)|\\?$)/gi;
const STATEMENT = /^\s{0,8}(?:select|insert|update|delete|with|merge|alter|create)\s/i;

export function withoutLiterals(statement: string): string {
  return statement.replace(LITERAL, '?').replace(QUOTED_TEXT, '?');
}

export function isStatement(text: string): boolean {
  return STATEMENT.test(text);
}
