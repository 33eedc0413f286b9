// Nothing in this folder needs a file system or a thread: whoever sends brings a way to post.

export type Protocol = 'http/json' | 'http/protobuf';

/** Where and how one signal is sent. */
export interface Receiver {
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  /** If absent: JSON, or protobuf if the receiver takes only that. */
  readonly protocol: Protocol | undefined;
  readonly gzip: boolean;
  /** 0 is no limit. */
  readonly timeoutMs: number;
}

export interface Answer {
  readonly status: number;
  /** By their names in lower case. */
  readonly headers: Readonly<Partial<Record<'content-type' | 'location' | 'retry-after', string>>>;
  readonly body: Uint8Array;
}

/** Follows no redirect. Rejects if no answer comes. */
export type Post = (url: URL, type: string, body: Uint8Array) => Promise<Answer>;
