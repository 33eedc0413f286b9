import { isFailure, type Outcome } from './outcome.js';

const RETRY_WINDOW_MS = 30_000;

export type Repeat = 'reworded' | 'identical';
export type Retry = 'after_error' | 'after_empty';
export type Trouble = 'error' | 'empty';

export interface Attempt {
  readonly argsHash: string;
  readonly hashKeyId: string;
  readonly startMs: number;
  /** The next round of `input_required`, or a later page: never a repeat. */
  readonly continues: boolean;
  /** Read only when the next call ends, so it may be set after this one has. */
  trouble?: Trouble | undefined;
}

export interface Verdict<A> {
  readonly repeat?: Repeat | undefined;
  readonly retry?: Retry | undefined;
  /** The call that went wrong, if this one is a retry. */
  readonly retried?: A | undefined;
  /** The call before it was hashed under another key, so the two cannot be compared. */
  readonly incomparable?: boolean;
}

export function troubleOf(outcome: Outcome | 'error', unflaggedError: boolean, isEmpty: boolean): Trouble | undefined {
  if (isFailure(outcome) || outcome === 'cancelled' || unflaggedError) return 'error';
  return isEmpty ? 'empty' : undefined;
}

interface Lane<A> {
  open: number;
  started: number;
  lastAnswered: A | undefined;
  answeredAtMs: number;
  /** Unlike a repeat, a retry may follow a call that got no answer. */
  lastEnded: A | undefined;
  endedAtMs: number;
}

/** Call once, when the attempt ends. */
export type FinishAttempt<A> = (endMs: number, answered: boolean) => Verdict<A>;

const NO_REPEAT: Verdict<never> = {};

function repeatOf(attempt: Attempt, previous: Attempt | undefined): Repeat | undefined {
  if (previous?.hashKeyId !== attempt.hashKeyId) return undefined;
  return previous.argsHash === attempt.argsHash ? 'identical' : 'reworded';
}

function retryOf(attempt: Attempt, previous: Attempt | undefined): Retry | undefined {
  if (previous?.trouble === 'error') return 'after_error';
  // The same arguments after an empty answer are polling.
  return previous?.trouble === 'empty' && repeatOf(attempt, previous) === 'reworded' ? 'after_empty' : undefined;
}

/**
 * The one retry classifier, for live calls and for the report alike. Feed it starts and ends in time order.
 * A lane is one tool in one scope; at most twice `lanesPerGeneration` are remembered, the most recently used.
 */
export class RetryJudge<A extends Attempt = Attempt> {
  #recent = new Map<string, Lane<A>>();
  #older = new Map<string, Lane<A>>();
  readonly #lanesPerGeneration: number;

  constructor(lanesPerGeneration = 5_000) {
    this.#lanesPerGeneration = lanesPerGeneration;
  }

  begin(scope: string, tool: string, attempt: A): FinishAttempt<A> {
    const lane = this.#lane(`${scope}\n${tool}`);
    const startedAlone = lane.open === 0;
    const lastAnswered = attempt.startMs - lane.answeredAtMs <= RETRY_WINDOW_MS ? lane.lastAnswered : undefined;
    const lastEnded = attempt.startMs - lane.endedAtMs <= RETRY_WINDOW_MS ? lane.lastEnded : undefined;
    const position = ++lane.started;
    lane.open += 1;

    return (endMs, answered) => {
      lane.open -= 1;
      lane.lastEnded = attempt;
      lane.endedAtMs = endMs;
      if (answered) {
        lane.lastAnswered = attempt;
        lane.answeredAtMs = endMs;
      }
      // Only at its end is it known whether another call joined this one, as in a parallel fan-out.
      const ranAlone = startedAlone && lane.started === position;
      if (!lastEnded || !ranAlone || attempt.continues) return NO_REPEAT;
      const repeat = repeatOf(attempt, lastAnswered);
      const retry = retryOf(attempt, lastEnded);
      const incomparable = !retry && lastAnswered !== undefined && !repeat;
      return { repeat, retry, retried: retry && lastEnded, incomparable };
    };
  }

  #lane(key: string): Lane<A> {
    let lane = this.#recent.get(key);
    if (lane) return lane;
    lane = this.#older.get(key) ?? {
      open: 0,
      started: 0,
      lastAnswered: undefined,
      answeredAtMs: -Infinity,
      lastEnded: undefined,
      endedAtMs: -Infinity,
    };
    if (this.#recent.size >= this.#lanesPerGeneration) {
      this.#older = this.#recent;
      this.#recent = new Map();
    }
    this.#recent.set(key, lane);
    return lane;
  }
}
