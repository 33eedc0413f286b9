import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { AnswerTo, QuestionName } from '../../../report/queries/questions.js';
import { queryOf, type Given } from '../address.js';
import { sleep } from './live.js';
import { changes, hold, Refusal, source } from './source.js';

/** An answer stands for at least this long, and for so many times as long as it took. */
const REST = { leastMs: 500, times: 4 };
const MOST_KEPT = 40;

interface Entry {
  readonly answer?: unknown;
  readonly refusal?: string;
  /** The count of changes when it was asked for. */
  readonly asOf: number;
  readonly restsUntilMs: number;
}

/** So that a view which is come back to is there at once. The least recently renewed first. */
const entries = new Map<string, Entry>();

export interface Asking<Name extends QuestionName> {
  /** Until the first answer to a changed question comes, this is the answer to the one before, and `isStale`. */
  readonly answer: AnswerTo<Name> | undefined;
  readonly refusal: string | undefined;
  readonly isStale: boolean;
}

/** Asks, and asks again whenever the source has changed and the page is not held. */
export function useAnswer<Name extends QuestionName>(name: Name, given: Given): Asking<Name> {
  const query = queryOf(given);
  const key = `${name}?${query}`;
  const [, setLatest] = useState<Entry>();
  useLayoutEffect(() => {
    const left = new AbortController();
    void keepAnswered(key, () => source.ask(name, query, left.signal), setLatest, left.signal);
    return () => left.abort();
  }, [key]);

  const shown = useRef<{ key: string; entry: Entry }>(undefined);
  const entry = entries.get(key);
  if (entry) shown.current = { key, entry };
  const { answer, refusal } = shown.current?.entry ?? {};
  return { answer: answer as AnswerTo<Name> | undefined, refusal, isStale: shown.current?.key !== key };
}

async function keepAnswered(
  key: string,
  ask: () => Promise<unknown>,
  take: (entry: Entry) => void,
  signal: AbortSignal,
): Promise<void> {
  let last = entries.get(key);
  // A view that is opened while the page is held begins as things are.
  let isCurrent = last?.asOf === changes.value;
  const whileHeld = (): Promise<void> => hold.until((reason) => !reason || !isCurrent, signal);
  for (;;) {
    if (last) {
      const { asOf, restsUntilMs } = last;
      await changes.until((count) => count !== asOf, signal);
      await sleep(restsUntilMs - performance.now());
      await whileHeld();
    }
    if (signal.aborted) return;
    const [asOf, startMs] = [changes.value, performance.now()];
    const result = await ask().then(
      (answer) => ({ answer }),
      (error: unknown) => (error instanceof Refusal ? { refusal: error.message } : undefined),
    );
    const endMs = performance.now();
    last = { ...result, asOf, restsUntilMs: endMs + Math.max(REST.leastMs, REST.times * (endMs - startMs)) };
    await whileHeld();
    // While the server is out of reach, the last answer stays.
    if (!result || signal.aborted) continue;
    isCurrent = true;
    entries.delete(key);
    entries.set(key, last);
    for (const old of [...entries.keys()].slice(0, -MOST_KEPT)) entries.delete(old);
    take(last);
  }
}
