import { hash } from 'node:crypto';
import { fieldsOf, isFields, type Fields } from '../../methods/fields.js';
import { warnOnce } from '../../telemetry/diagnostics.js';
import { oversizeOf, type Frame } from './frame.js';
import { Skimmer, type Found } from './skimmer.js';

/** Python writes and reads these three as numbers. Strings are matched so that they are passed over. */
const STRING_OR_NON_NUMBER = /"[^"\\]*(?:\\[^][^"\\]*)*"?|-?Infinity|NaN/g;
const LONGEST_ID = 1_024;
const WHOLE_NUMBER = /^-?\d{1,32}$/;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function parseLeniently(text: string): unknown {
  const parsed = parse(text);
  if (parsed !== undefined || !/NaN|Infinity/.test(text)) return parsed;
  return parse(text.replace(STRING_OR_NON_NUMBER, (found) => (found.startsWith('"') ? found : 'null')));
}

const isRounded = (id: unknown): boolean => Number.isInteger(id) && !Number.isSafeInteger(id);
const hasRoundedId = ({ id, params }: Fields): boolean => isRounded(id) || isRounded(fieldsOf(params).requestId);

/** Parsing makes one number of neighbouring ids above 2^53, so those are read again from their digits. */
function withExactIds(messages: readonly Fields[], text: string): Fields[] {
  const [bytes, skimmer] = [Buffer.from(text), new Skimmer({ id: {}, params: { requestId: {} } })];
  skimmer.write(bytes);
  const exact = (id: unknown, place: Found | undefined): unknown => {
    const digits = isRounded(id) && place ? bytes.toString('latin1', place.start, place.end).trim() : '';
    return WHOLE_NUMBER.test(digits) ? BigInt(digits) : id;
  };
  return messages.map((message, index) => {
    const { members } = skimmer.messages[index] ?? {};
    const { requestId } = fieldsOf(message.params);
    if (!isRounded(requestId)) return { ...message, id: exact(message.id, members?.get('id')) };
    const place = members?.get('params')?.members?.get('requestId');
    return { ...message, params: { ...fieldsOf(message.params), requestId: exact(requestId, place) } };
  });
}

/** An id is kept for as long as its request is open. */
function withShortId(message: Fields): Fields {
  const { id } = message;
  const isShort = typeof id === 'string' ? id.length <= LONGEST_ID : typeof id !== 'object' || id === null;
  return isShort ? message : { ...message, id: `#${hash('sha256', JSON.stringify(id))}` };
}

/** Nothing for a frame that is not JSON, such as a line that a server printed by mistake. */
export function messagesIn(frame: Frame): readonly Fields[] {
  if (typeof frame !== 'string') return frame.messages;
  // Unlike JSON, trimming takes a byte-order mark for white space.
  const parsed = parseLeniently(frame.trimStart());
  const messages = (Array.isArray(parsed) ? parsed : [parsed]).filter(isFields);
  return (messages.some(hasRoundedId) ? withExactIds(messages, frame) : messages).map(withShortId);
}

/** For a frame with no message in it. Only one that was meant to be a message gets a line. */
export function noteUnreadable(frame: Frame, from: 'client' | 'server'): void {
  if (typeof frame !== 'string' || !frame.includes('"jsonrpc"')) return;
  const cost = from === 'client' ? 'a call in it has no span' : 'a call that it answers is recorded as unanswered';
  warnOnce(`a message from the ${from} is not valid JSON; it was passed on, but ${cost}`);
}

/** The sizes that a conversation is told of each message in a frame. */
export function sizesOf(
  frame: Frame,
  messages: number,
): { oversize: number | undefined; heldBytes: number | undefined } {
  return { oversize: oversizeOf(frame), heldBytes: typeof frame === 'string' ? frame.length / messages : undefined };
}
