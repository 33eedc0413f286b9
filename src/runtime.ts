export const isBun = process.versions.bun !== undefined;
/** Deno and Bun run Node's programs, but lack its module hooks and a part of its threads. */
export const isNode = !isBun && process.versions.deno === undefined;

/** The flags that Node was started with, as one text. */
export function nodeFlags(): string {
  return [...process.execArgv, process.env.NODE_OPTIONS].join(' ');
}

export function supportsNodeFlag(flag: string): boolean {
  return process.allowedNodeEnvironmentFlags.has(flag);
}
