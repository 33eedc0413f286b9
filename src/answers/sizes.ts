import { fieldsOf, itemsOf, type Fields } from '../methods/fields.js';
import type { CallRecord } from '../methods/record.js';

const bytesOf = (text: unknown): number => (typeof text === 'string' ? Buffer.byteLength(text) : 0);
/** Base64, as it is sent: one byte to a character. */
const lengthOf = (data: unknown): number => (typeof data === 'string' ? data.length : 0);

function structuredBytes(value: unknown): number | undefined {
  try {
    return bytesOf(JSON.stringify(value));
  } catch {
    // A BigInt or a cycle, which only an in-memory transport delivers.
    return undefined;
  }
}

/** What a model reads of a reply. Structured content repeats the text, so it counts only where there is none. */
export function addSizes(record: CallRecord, reply: Fields): void {
  const { content, structuredContent } = fieldsOf(reply.result);
  let textBytes = bytesOf(fieldsOf(reply.error).message);
  let mediaBytes = 0;
  for (const item of itemsOf(content)) {
    const block = fieldsOf(item);
    const { text, data, blob } = block.type === 'resource' ? fieldsOf(block.resource) : block;
    textBytes += bytesOf(text);
    mediaBytes += lengthOf(data ?? blob);
  }
  const hasText = textBytes > 0 || itemsOf(content).some((block) => fieldsOf(block).type === 'text');
  record.textBytes = hasText || structuredContent === undefined ? textBytes : structuredBytes(structuredContent);
  if (mediaBytes > 0) record.mediaBytes = mediaBytes;
}
