import { ATTR } from '../../telemetry/attributes.js';
import { hasFailed, isReadable, isWhole, recordsCall } from '../call.js';
import { Abridger } from './abridger.js';
import { packBodies } from './bodies.js';
import { documentsIn, type BlockEnd, type Damage } from './documents.js';
import { entriesOf, type Entries } from './entries.js';
import { localTraceOf } from './fingerprint.js';
import { spansOf } from './formats.js';
import type { Span } from './span.js';

/** What a span can be to the store, by its method. */
const KINDS = new Map([
  ['tools/call', 'call'],
  ['tools/list', 'listing'],
  ['resources/read', 'resource'],
  ['prompts/get', 'prompt'],
  ['initialize', 'failedConnection'],
  ['server/discover', 'failedConnection'],
] as const);

/** Any other span is kept only if it carries the end of a task. */
export type Kind = NonNullable<ReturnType<typeof KINDS.get>> | 'taskEnd';

export function kindOfMethod(method: string | undefined): Kind {
  return (KINDS as ReadonlyMap<unknown, Kind>).get(method) ?? 'taskEnd';
}

/** What the store needs of some spans. */
export interface Batch {
  readonly entries: Entries;
  /** Fingerprints of the traces that began with a server's own HTTP span. */
  readonly localTraces: readonly number[];
  readonly spans: number;
  readonly unreadable: number;
  /** Whether any span shows that a server is instrumented. */
  readonly isUsable: boolean;
  readonly packedBodies: Uint8Array | undefined;
}

/** A block of a file, whose lines count from 1. */
export interface ParsedBlock extends BlockEnd {
  readonly batch: Batch;
  readonly hasExport: boolean;
  readonly hasOtherJson: boolean;
  readonly damage: readonly Damage[];
}

const ABRIDGERS = { whole: new Abridger(), forEntries: new Abridger([ATTR.recordIds]) };

/** The block is used up. */
export function parseBlock(block: Buffer, keepsBodies: boolean): ParsedBlock {
  const abridger = keepsBodies ? ABRIDGERS.whole : ABRIDGERS.forEntries;
  const exports: Span[][] = [];
  const damage: Damage[] = [];
  let hasOtherJson = false;
  let end: BlockEnd = { lines: 0, bytes: 0, tailLines: 0 };
  for (const piece of documentsIn(block, abridger)) {
    if ('document' in piece) {
      const spans = spansOf(piece.document, abridger);
      if (spans) exports.push(spans);
      else hasOtherJson = true;
    } else if ('damagedLines' in piece) damage.push(piece);
    else end = piece;
  }
  // Moved to an object that dies young, the block's memory is freed at once, and not at the next full collection.
  structuredClone(block.buffer, { transfer: [block.buffer as ArrayBuffer] });
  return { ...end, batch: batchOf(exports.flat(), keepsBodies), hasExport: exports.length > 0, hasOtherJson, damage };
}

export function batchOf(spans: readonly Span[], keepsBodies: boolean): Batch {
  const kept = spans.filter(isKept);
  return {
    entries: entriesOf(kept),
    localTraces: spans
      .filter((span) => span.method === undefined && !span.parentSpanId && isWhole(span))
      .map(localTraceOf),
    spans: spans.length,
    unreadable: spans.filter((span) => recordsCall(span) && !isReadable(span)).length,
    isUsable: kept.length > 0 || spans.some((span) => span.kind === 'server' && !recordsCall(span) && span.outcome),
    packedBodies: keepsBodies ? packBodies(kept) : undefined,
  };
}

function isKept(span: Span): boolean {
  switch (kindOfMethod(span.method)) {
    case 'call':
      return isReadable(span);
    case 'listing':
      return isWhole(span) && (span.toolNames ?? span.outcome) !== undefined;
    case 'failedConnection':
      return isWhole(span) && hasFailed(span);
    case 'taskEnd':
      return span.taskId !== undefined && isReadable(span);
    default:
      return isWhole(span) && span.outcome !== undefined;
  }
}
