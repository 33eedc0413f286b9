import type { AnswerTo, QuestionName } from '../../../report/queries/questions.js';
import type { About } from '../../contract.js';
import { Cell } from '../cell.js';

export type Report = AnswerTo<'report'>;

/** Where the page has its answers from: the server, or the data in a saved page. */
export interface Source {
  readonly about: About;
  /** Only a live source takes filters, compares releases and has every call. */
  readonly isLive: boolean;
  /** What a saved page had to leave out. */
  readonly notes: readonly string[];
  /** Rejects with a `Refusal` if there is no such answer, and with any other error if the source is out of reach. */
  ask(name: QuestionName, given: URLSearchParams, signal: AbortSignal): Promise<unknown>;
}

export class Refusal extends Error {}

/** Set before anything is drawn. */
export let source: Source;

export function setSource(opened: Source): void {
  source = opened;
}

/** Counts up whenever an answer may have changed. */
export const changes = new Cell(0);

/** Why what is on screen must stay as it is, if it must. */
export const hold = new Cell<'paused' | 'selecting' | undefined>(undefined);
