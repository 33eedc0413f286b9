/** What may group calls for the retry judge. Each is left out unless it tells one caller from another. */
export interface ScopeParts {
  readonly sessionId?: string | undefined;
  /** From the user's own `callerId`: the default, an OAuth client's id, is shared by all its users. */
  readonly callerId?: string | undefined;
  /** Only a trace that came from the caller: one that the server began holds a single call. */
  readonly traceId?: string | undefined;
  readonly serverName?: string | undefined;
}

/** The one definition of a scope, for live calls and for the report. A caller or a trace may reach several servers. */
export function retryScopeOf({ sessionId, callerId, traceId, serverName = '' }: ScopeParts): string | undefined {
  const sender = callerId ?? traceId;
  return sessionId ?? (sender && `${sender}\n${serverName}`);
}
