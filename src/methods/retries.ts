const RETRY_WINDOW_MS = 30_000;

export type Repeat = 'reworded' | 'identical';

export interface Attempt {
  readonly argsHash: string;
  readonly hashKeyId: string;
  readonly startMs: number;
  /** The next round of `input_required`, or a later page: never a repeat. */
  readonly continues: boolean;
}

export interface Verdict<A> {
  readonly repeat?: Repeat;
  /** The answered call that this one repeats. */
  readonly follows?: A;
  /** The call before it was hashed under another key, so the two cannot be compared. */
  readonly incomparable?: true;
}

interface Lane<A> {
  open: number;
  started: number;
  lastAnswered: A | undefined;
  answeredAtMs: number;
}

/** Call once, when the attempt ends. */
export type FinishAttempt<A> = (endMs: number, answered: boolean) => Verdict<A>;

const NO_REPEAT: Verdict<never> = {};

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
    const previous = attempt.startMs - lane.answeredAtMs <= RETRY_WINDOW_MS ? lane.lastAnswered : undefined;
    const position = ++lane.started;
    lane.open += 1;

    return (endMs, answered) => {
      lane.open -= 1;
      if (answered) {
        lane.lastAnswered = attempt;
        lane.answeredAtMs = endMs;
      }
      // Only at its end is it known whether another call joined this one, as in a parallel fan-out.
      const ranAlone = startedAlone && lane.started === position;
      if (!previous || !ranAlone || attempt.continues) return NO_REPEAT;
      if (previous.hashKeyId !== attempt.hashKeyId) return { incomparable: true };
      return { repeat: previous.argsHash === attempt.argsHash ? 'identical' : 'reworded', follows: previous };
    };
  }

  #lane(key: string): Lane<A> {
    let lane = this.#recent.get(key);
    if (lane) return lane;
    lane = this.#older.get(key) ?? { open: 0, started: 0, lastAnswered: undefined, answeredAtMs: -Infinity };
    if (this.#recent.size >= this.#lanesPerGeneration) {
      this.#older = this.#recent;
      this.#recent = new Map();
    }
    this.#recent.set(key, lane);
    return lane;
  }
}
