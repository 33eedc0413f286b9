/** What may group calls for the retry judge. Each is left out unless it tells one caller from another. */
export interface ScopeParts {
  readonly sessionId?: string | undefined;
  readonly conversationId?: string | undefined;
  /** From the user's own `callerId` or `callerFrom`: the default, an OAuth client's id, is shared by all its users. */
  readonly callerId?: string | undefined;
  /** Only a trace that came from the caller: one that the server began holds a single call. */
  readonly traceId?: string | undefined;
  readonly serverName?: string | undefined;
}

/** The one definition of a scope, for live calls and for the report. All but a session may reach several servers. */
export function retryScopeOf(parts: ScopeParts): string | undefined {
  const { sessionId, conversationId, callerId, traceId, serverName = '' } = parts;
  const sender = conversationId ?? callerId ?? traceId;
  return sessionId ?? (sender && `${sender}\n${serverName}`);
}
