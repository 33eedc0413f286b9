/** One expression that matches where any of these does. */
export function either(alternatives: readonly RegExp[], flags = ''): RegExp {
  return new RegExp(alternatives.map(({ source }) => source).join('|'), flags);
}

/** The parts of a long expression, one after the other. */
export function inOrder(parts: readonly RegExp[], flags = ''): RegExp {
  return new RegExp(parts.map(({ source }) => `(?:${source})`).join(''), flags);
}

/** Like `either`, for phrases that must start and end with a word. */
export function phrases(...alternatives: readonly RegExp[]): RegExp {
  return inOrder([/\b/, either(alternatives), /\b/]);
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

const LONG_TEXT = ' '.repeat(1_000);
const seen = new WeakSet<RegExp>();

/**
 * V8 first compiles an expression to bytecode, which for a large one takes five times as long as machine code does,
 * and would stall the first failed call. It skips that step when the text is long.
 */
export function compiled(pattern: RegExp): RegExp {
  if (!seen.has(pattern)) {
    seen.add(pattern);
    pattern.test(LONG_TEXT);
  }
  return pattern;
}
