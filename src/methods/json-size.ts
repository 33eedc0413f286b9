import { lazy } from '../privacy/lazy.js';
import { fieldsOf, isFields, type Fields } from './fields.js';

/** Below this, serialising the text is as fast as scanning it. */
const LONG_TEXT = 256;

/** For each byte of UTF-8, the bytes that JSON writes for it. */
const WIDTHS = Uint8Array.from({ length: 256 }, (_, byte) => JSON.stringify(String.fromCharCode(byte)).length - 2);
/** The same for each two bytes, which is worth building for a large text. */
const pairWidths = lazy(() => {
  const widths = new Uint8Array(256 * 256);
  for (let pair = 0; pair < widths.length; pair++) widths[pair] = WIDTHS[pair & 0xff]! + WIDTHS[pair >> 8]!;
  return widths;
});
/** A text is read in pieces of this many characters, each of which takes at most three bytes. */
const PIECE = 10_000;
const scratch = Buffer.from(new ArrayBuffer(3 * PIECE));
const scratchByFours = new Int32Array(scratch.buffer);

function escapedBytes(text: string): number {
  let total = 0;
  for (let start = 0, end; start < text.length; start = end) {
    end = start + PIECE;
    // A character that takes two places must not be split.
    if (text.codePointAt(end - 1)! > 0xffff) end -= 1;
    const written = scratch.write(text.slice(start, end));
    const fours = text.length < PIECE ? 0 : written >> 2;
    total += (fours && widthOfFours(fours, pairWidths())) + widthOfBytes(4 * fours, written);
  }
  return total;
}

function widthOfFours(count: number, widths: Uint8Array): number {
  let width = 0;
  for (let index = 0; index < count; index++) {
    const four = scratchByFours[index]!;
    width += widths[four & 0xffff]! + widths[four >>> 16]!;
  }
  return width;
}

function widthOfBytes(start: number, end: number): number {
  let width = 0;
  for (let index = start; index < end; index++) width += WIDTHS[scratch[index]!]!;
  return width;
}

const serialisedBytes = (value: unknown): number => Buffer.byteLength(JSON.stringify(value) ?? '');

const AROUND_ONE_TEXT = serialisedBytes({ content: [{ type: 'text', text: '' }] });

/** The text of a result that is one text block and nothing more, as most are. */
function onlyTextOf(result: Fields, content: readonly unknown[]): string | undefined {
  const block = fieldsOf(content[0]);
  const { type, text } = block;
  const isBare = content.length === 1 && Object.keys(result).length === 1 && Object.keys(block).length === 2;
  return isBare && type === 'text' && typeof text === 'string' && text.isWellFormed() ? text : undefined;
}

/**
 * UTF-8 bytes of a value's JSON. The text or data of a result's content blocks, which is most of it, is measured
 * without being copied. Throws where `JSON.stringify` does.
 */
export function jsonBytes(value: unknown): number {
  const result = fieldsOf(value);
  if (!Array.isArray(result.content) || 'toJSON' in result) return serialisedBytes(value);
  const onlyText = onlyTextOf(result, result.content);
  if (onlyText !== undefined) return AROUND_ONE_TEXT + escapedBytes(onlyText);
  let textBytes = 0;
  const content = result.content.map((block: unknown) => {
    if (!isFields(block) || 'toJSON' in block) return block;
    const key = block.type === 'text' ? 'text' : 'data';
    const text = block[key];
    if (typeof text !== 'string' || text.length < LONG_TEXT || !text.isWellFormed()) return block;
    textBytes += escapedBytes(text);
    return { ...block, [key]: '' };
  });
  return textBytes + serialisedBytes({ ...result, content });
}
