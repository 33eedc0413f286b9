declare const safe: unique symbol;

/**
 * Text that was scrubbed, masked, hashed or vouched for. The span writer accepts no other free text. Only this folder
 * makes it; the functions below build it from nothing but other `Safe` text and what is spelled out in the source.
 */
export type Safe = string & { readonly [safe]: true };

/** Only a string that the compiler can read: `string` and templates such as `id_${string}` are refused. */
type Literal<T extends string> = {} extends Record<T, true> ? never : T;

/** A number, or text that this package wrote. */
export function ownText<const T extends string | number>(text: T & (T extends string ? Literal<T> : T)): Safe {
  return String(text) as Safe;
}

export function joinSafe<const S extends string>(parts: readonly Safe[], separator: S & Literal<S>): Safe {
  return parts.join(separator) as Safe;
}

export function sliceSafe(text: Safe, start: number, end?: number): Safe {
  return text.slice(start, end) as Safe;
}

/** Each match is handed over as `Safe`, so that it can be put back. */
export function replaceInSafe(text: Safe, pattern: RegExp, replace: (found: Safe) => Safe): Safe {
  return text.replace(pattern, (found) => replace(found as Safe)) as Safe;
}
