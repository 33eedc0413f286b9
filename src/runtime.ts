/** Deno and Bun run Node's programs, but do not have its module hooks. */
export const isNode = !process.versions.deno && !process.versions.bun;

/** The flags that Node was started with, as one text. */
export function nodeFlags(): string {
  return [...process.execArgv, process.env.NODE_OPTIONS].join(' ');
}

export function supportsNodeFlag(flag: string): boolean {
  return process.allowedNodeEnvironmentFlags.has(flag);
}
