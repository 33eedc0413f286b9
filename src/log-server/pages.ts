import { randomBytes } from 'node:crypto';
import { UserError } from '../user-error.js';
import { LEGEND } from './untrusted.js';

/** Of the text as JSON. It leaves room for the legend, the cursor and the message around them, within 8,000 bytes. */
const MOST_BYTES = 7_400;
const MOST_CURSORS = 200;

/** Lines that belong on one page, such as a finding and its advice. */
export type Block = readonly string[];

/** An answer of any length, and the way to what follows it. */
export interface Reply {
  readonly blocks: readonly Block[];
  readonly isEmpty?: boolean;
  readonly next?: (() => Reply) | undefined;
}

const bytesOf = (lines: Block): number => Buffer.byteLength(JSON.stringify(lines.join('\n')));

export function fitsOnePage(lines: Block): boolean {
  return bytesOf(lines) <= MOST_BYTES;
}

/** Cuts answers into pages. A cursor stands for the rest as it was, so calls that arrive meanwhile shift nothing. */
export class Pages {
  readonly #rests = new Map<string, () => Reply>();

  first({ blocks, next }: Reply): string {
    const waiting = blocks.flatMap((block) => (fitsOnePage(block) ? [block] : block.map((line) => [line])));
    const lines = [...(waiting.shift() ?? [])];
    while (waiting[0] && fitsOnePage([...lines, ...waiting[0]])) lines.push(...waiting.shift()!);
    const rest = waiting.length > 0 ? (): Reply => ({ blocks: waiting, next }) : next;
    const legend = lines.some((line) => line.includes('«')) ? [LEGEND, ''] : [];
    const more = rest ? ['', `There is more. Call this tool again with cursor: "${this.#cursorTo(rest)}"`] : [];
    return [...legend, ...lines, ...more].join('\n');
  }

  after(cursor: unknown): string {
    const rest = this.#rests.get(cursor as string);
    if (rest) return this.first(rest());
    throw new UserError(
      'cursor is not valid, or has expired. Pass the one that the last page gave, or leave it out to start again.',
    );
  }

  #cursorTo(rest: () => Reply): string {
    const cursor = `p${randomBytes(4).toString('hex')}`;
    if (this.#rests.size >= MOST_CURSORS) this.#rests.delete(this.#rests.keys().next().value!);
    this.#rests.set(cursor, rest);
    return cursor;
  }
}
