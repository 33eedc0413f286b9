import { isFailure, UNKNOWN_TOOL, type Outcome } from '../../methods/outcome.js';
import { troubleIn } from '../call.js';
import type { Ending } from '../input/parts.js';

/** What is counted of a call, as the bits of one number, since counts pass over every call many times. */
export const ERROR = 1 << 0;
export const UNFLAGGED = 1 << 1;
export const EMPTY = 1 << 2;
export const CANCELLED = 1 << 3;
/** Cancelled because the client's time ran out. */
export const TIMED_OUT = 1 << 4;
/** Answered, with no word of whether it found anything, as when `redact.tools` withholds the result. */
export const UNREAD = 1 << 5;
/** A later page, or the next round of `input_required`. */
export const CONTINUES = 1 << 6;

export const AFTER_ERROR = 1 << 7;
export const AFTER_EMPTY = 1 << 8;
export const REWORDED = 1 << 9;
export const IDENTICAL = 1 << 10;

/** Why a call could not be judged for retries. It has one of these at most. */
export const NO_ARGS_HASH = 1 << 11;
export const NO_SUCH_TOOL = 1 << 12;
export const NO_SCOPE = 1 << 13;
export const OTHER_HASH_KEY = 1 << 14;

/** The latest call of its session or conversation. */
export const ENDS_SESSION = 1 << 15;
/** Not the only call of its scope. */
export const SHARES_SCOPE = 1 << 16;

export const FAILED = ERROR | UNFLAGGED;
/** The model got no answer that it could use, through no choice of its own. */
export const LOST = FAILED | TIMED_OUT;
export const TROUBLE = FAILED | CANCELLED | EMPTY;
export const RETRY = AFTER_ERROR | AFTER_EMPTY;
export const UNJUDGED = NO_ARGS_HASH | NO_SUCH_TOOL | NO_SCOPE | OTHER_HASH_KEY;
/** What the retry judge sets. */
export const VERDICT = RETRY | REWORDED | IDENTICAL | OTHER_HASH_KEY;
/** What `marksOf` sets. */
export const ENDING = TROUBLE | TIMED_OUT | UNREAD | CONTINUES;

export function marksOf(ending: Ending): number {
  const { outcome = 'ok', unflaggedError, isEmpty, errorReason, continuation } = ending;
  const marks = [
    isFailure(outcome as Outcome) ? ERROR : unflaggedError && UNFLAGGED,
    troubleIn(ending) === 'empty' && EMPTY,
    outcome === 'cancelled' && CANCELLED | (errorReason === 'timeout' ? TIMED_OUT : 0),
    outcome === 'ok' && isEmpty === undefined && !unflaggedError && UNREAD,
    continuation !== undefined && CONTINUES,
  ];
  return marks.reduce<number>((all, mark) => all | Number(mark), 0);
}

export function whyUnjudged(hasArgsHash: boolean, tool: string, hasScope: boolean): number {
  if (!hasArgsHash) return NO_ARGS_HASH;
  if (tool === UNKNOWN_TOOL) return NO_SUCH_TOOL;
  return hasScope ? 0 : NO_SCOPE;
}
