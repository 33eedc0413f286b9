declare const safe: unique symbol;

/** Text that was scrubbed, hashed or vouched for. The span writer accepts no other free text. */
export type Safe = string & { readonly [safe]: true };

/** For text that the server's owner or this package wrote, never the caller. */
export function ownText(text: string): Safe {
  return text as Safe;
}
