import { lazy } from '../../privacy/lazy.js';
import { BOOKS } from '../wording/books.js';
import { prefilterOf } from '../wording/prefilter.js';
import { statementIn } from '../wording/statement.js';
import { wordsIn } from '../wording/words.js';

const LONGEST_LINE = 200;
const LONGEST_PREAMBLE = 300;
const SHORTEST_PROSE = 100;

export const CROSS = /^\W{0,4}(?:[❌✗✖⛔]|🚫)/;

/** A sentence that is too long for a label, and the word after it, which may start a remedy. */
const FIRST_SENTENCE = /^[^\n.:]{40,200}\. \w+/;

const mayState = lazy(() => prefilterOf([...BOOKS.openings().rows, ...BOOKS.trouble().rows]));
const mayFrame = lazy(() => prefilterOf(BOOKS.frames().rows));
const mayLeadIn = lazy(() => prefilterOf(BOOKS.leadIns().rows));

/** An answer that failed or found nothing says so near its start, and most others need not be read. */
export function mayTell(text: string): boolean {
  const sentence = text.length > SHORTEST_PROSE ? FIRST_SENTENCE.exec(text)?.[0] : undefined;
  return (
    CROSS.test(text) ||
    mayState()(sentence === undefined || mayLeadIn()(sentence) ? text.slice(0, LONGEST_PREAMBLE) : sentence)
  );
}

/** What a line opens by saying, perhaps after an apology or word of the search, and its words from there. */
interface Statement {
  readonly sense?: 'error' | 'lack' | 'none' | 'failure';
  readonly words: readonly string[];
}

function statementOf(words: readonly string[]): Statement {
  const sense = BOOKS.openings().find(words);
  if (sense) return { sense, words };
  const leadIn = BOOKS.leadIns().match(words);
  const later = leadIn && BOOKS.openings().find(leadIn.rest);
  return later && (later === 'none' || leadIn.verdict === 'apology') ? { sense: later, words: leadIn.rest } : { words };
}

/** A line of an answer, read no further than it is asked. */
export class Line {
  readonly text: string;
  #words: string[] | undefined;
  #statement: Statement | undefined;

  constructor(text: string) {
    this.text = text;
  }

  get words(): string[] {
    return (this.#words ??= wordsIn(statementIn(this.text.slice(0, LONGEST_LINE))));
  }

  /** It has no words if the line cannot tell of a failure or of finding nothing. */
  get statement(): Statement {
    return (this.#statement ??= mayTell(this.text) ? statementOf(this.words) : { words: [] });
  }

  get isAboutTheSearch(): boolean {
    return mayFrame()(this.text.slice(0, LONGEST_LINE)) && BOOKS.frames().find(this.words) !== undefined;
  }
}

export function linesOf(text: string): Line[] {
  const lines = text.split('\n').map((line) => line.trim());
  return lines.filter(Boolean).map((line) => new Line(line));
}
