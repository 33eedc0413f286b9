/** Below this, the native serialiser is faster than a scan. */
const LONG_TEXT = 4_096;
const NEEDS_ESCAPE = /["\\\p{Cc}\p{Cs}]/u;

/**
 * UTF-8 bytes of a value's JSON. Long text with nothing to escape, such as base64, is measured without being copied.
 * Throws where `JSON.stringify` does.
 */
export function jsonBytes(value: unknown): number {
  const blocks = (value as { content?: unknown } | null | undefined)?.content;
  if (!Array.isArray(blocks) || !blocks.some(hasLongData)) return Buffer.byteLength(JSON.stringify(value) ?? '');
  let dataBytes = 0;
  const content = blocks.map((block: unknown) => {
    if (!hasLongData(block) || NEEDS_ESCAPE.test(block.data)) return block;
    dataBytes += Buffer.byteLength(block.data);
    return { ...block, data: '' };
  });
  return dataBytes + Buffer.byteLength(JSON.stringify({ ...(value as object), content }));
}

function hasLongData(block: unknown): block is { data: string } {
  const data = (block as { data?: unknown } | null | undefined)?.data;
  return typeof data === 'string' && data.length > LONG_TEXT;
}
