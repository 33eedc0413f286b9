import { closeSync, openSync, readSync } from 'node:fs';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { Abridger } from './abridger.js';
import { documentsIn } from './documents.js';
import { identityOf } from './fingerprint.js';
import { spansOf } from './formats.js';
import { parseJson } from './json.js';
import type { Span } from './span.js';

export type Bodies = Pick<Span, 'arguments' | 'result' | 'recordIds'>;
type Named = Pick<Span, 'traceId' | 'spanId'>;

/** Where the bodies of some calls are: in a part of a file, or in memory if their source cannot be read again. */
export type Place = FilePart | Uint8Array | undefined;

interface FilePart {
  readonly path: string;
  readonly offset: number;
  readonly length: number;
}

/** Each is looked for from the start of its block, so more are had sooner by parsing all of it. */
const MOST_CUT_OUT = 32;
const SPAN_START = '{"traceId":"';
const [QUOTE, BACKSLASH, OPENING_BRACE, CLOSING_BRACE] = Buffer.from('"\\{}');

export function packBodies(spans: readonly Span[]): Uint8Array {
  const bodies = spans.map((span) => [identityOf(span), bodiesOf(span)]);
  // A copy, as zlib gives a part of a larger buffer.
  return new Uint8Array(deflateRawSync(JSON.stringify(bodies), { level: 1 }));
}

/** By the calls' identities. A call is missing if its file has since been deleted or rewritten. */
export function bodiesAt(place: Place, calls: readonly Named[]): Map<number, Bodies> {
  if (place === undefined) return new Map();
  if (place instanceof Uint8Array) return new Map(JSON.parse(inflateRawSync(place).toString()) as [number, Bodies][]);
  const block = readPart(place);
  if (calls.length > MOST_CUT_OUT) return byIdentity(allSpansIn(block));
  const found = byIdentity(calls.flatMap((call) => spanCutFrom(block, call)));
  return calls.every((call) => found.has(identityOf(call))) ? found : byIdentity(allSpansIn(block));
}

function bodiesOf({ arguments: args, result, recordIds }: Span): Bodies {
  return { arguments: args, result, recordIds };
}

function byIdentity(spans: readonly Span[]): Map<number, Bodies> {
  return new Map(spans.filter(({ kind }) => kind === 'server').map((span) => [identityOf(span), bodiesOf(span)]));
}

function readPart({ path, offset, length }: FilePart): Buffer {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const bytes = Buffer.allocUnsafeSlow(length);
    return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** A block has hundreds of spans. In compact OTLP, one can be parsed without the rest. */
function spanCutFrom(block: Buffer, { spanId }: Named): Span[] {
  const idAt = block.indexOf(`"spanId":"${spanId}"`);
  const start = idAt < 0 ? -1 : block.lastIndexOf(SPAN_START, idAt);
  if (start < 0) return [];
  const span = parseJson(block.toString('utf8', start, endOfObject(block, start)));
  return spansOf({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] }) ?? [];
}

function endOfObject(block: Buffer, start: number): number {
  let [depth, inString] = [0, false];
  for (let at = start; at < block.length; at++) {
    const byte = block[at];
    if (byte === BACKSLASH) at += 1;
    else if (byte === QUOTE) inString = !inString;
    else if (!inString && byte === OPENING_BRACE) depth += 1;
    else if (!inString && byte === CLOSING_BRACE && --depth === 0) return at + 1;
  }
  return block.length;
}

function allSpansIn(block: Buffer): Span[] {
  return [...documentsIn(block, new Abridger())].flatMap((piece) =>
    'document' in piece ? (spansOf(piece.document) ?? []) : [],
  );
}
