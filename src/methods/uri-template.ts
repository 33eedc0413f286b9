const LONGEST_URI = 2_048;
const EXPRESSION = /(\{[^{}]*\})/;
/** RFC 6570's operators whose values may hold a slash, and those whose expressions may expand to nothing. */
const SPANS_SEGMENTS = /^\{[+#/?&]|\*\}$/;
const MAY_BE_EMPTY = /^\{[#/?&.;]/;

function afterExpression(expression: string, uri: string, starts: readonly boolean[]): boolean[] {
  const spansSegments = SPANS_SEGMENTS.test(expression);
  const mayBeEmpty = MAY_BE_EMPTY.test(expression);
  const opening = mayBeEmpty ? expression[1] : undefined;
  let isInside = false;
  return starts.map((isStart, at) => {
    const mayEndHere = isInside || (isStart && mayBeEmpty);
    isInside ||= isStart && (opening === undefined || uri[at] === opening);
    isInside &&= spansSegments || uri[at] !== '/';
    return mayEndHere;
  });
}

/** Follows every position that the template so far can reach, as a pattern would backtrack on a caller's URI. */
export function matchesTemplate(template: string, uri: string): boolean {
  const [prefix = '', ...parts] = template.split(EXPRESSION);
  if (uri.length > LONGEST_URI || !uri.startsWith(prefix)) return false;
  let reached = Array.from({ length: uri.length + 1 }, (_, at) => at === prefix.length);
  for (const [index, part] of parts.entries()) {
    const starts = reached;
    reached =
      index % 2 === 0
        ? afterExpression(part, uri, starts)
        : starts.map((_, at) => starts[at - part.length] === true && uri.endsWith(part, at));
  }
  return reached[uri.length] === true;
}
