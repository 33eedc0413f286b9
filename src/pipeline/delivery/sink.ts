/** What came of one attempt to deliver. */
export type Result =
  | { readonly is: 'delivered'; readonly rejected?: number; readonly remark?: string }
  /** The receiver would take nothing now. */
  | { readonly is: 'unavailable'; readonly cause: string; readonly retryAfterMs?: number }
  /** The exchange broke off, which may be due to the receiver or to this request. */
  | { readonly is: 'broken'; readonly cause: string; readonly retryAfterMs?: number }
  | { readonly is: 'too large' | 'refused'; readonly cause: string; readonly status?: number };

/** The far end of a lane. */
export interface Sink<Content> {
  readonly mostInFlight: number;
  /** Never rejects. */
  deliver(contents: Content[]): Promise<Result>;
}

export function codeOf(error: unknown): string {
  const { code, name } = error as NodeJS.ErrnoException;
  // Node's parser says this of the first bytes of HTTP/2.
  return String(code).startsWith('HPE_') ? `${code}: no HTTP/1 answer; is that the gRPC port?` : (code ?? name);
}
