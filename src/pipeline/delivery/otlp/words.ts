import { fieldsOf } from '../../../methods/fields.js';
import { MARKER } from '../../../privacy/markers.js';
import type { Answer, Receiver } from './receiver.js';

const LONGEST_READ = 16_384;
const LONGEST_SHOWN = 200;
const SHORTEST_SECRET = 4;
/** Shorter parts of a path are words such as `traces`. */
const KEY_IN_A_PATH = /[^/]{16,}/g;
/** A `google.rpc.Status`, with a character for each byte: perhaps its code, and then the length of its message. */
const STATUS_HEAD = /^(?:\cH[^])?\cR[\x80-\xff]{0,4}[^]/;
const HTML_START = /^\s*<(?:!doctype|html|head|body)/i;

export const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** Some receivers label a plain "OK" as HTML, so the body has to look like markup too. */
export function isPage({ headers }: Answer, text: string): boolean {
  return HTML_START.test(text) || ((headers['content-type']?.includes('html') ?? false) && text.includes('<'));
}

function messageOfStatus(body: Uint8Array): string | undefined {
  const head = STATUS_HEAD.exec(String.fromCharCode(...body.subarray(0, 8)))?.[0];
  if (!head) return undefined;
  const sevenBitGroups = body.subarray(head.startsWith('\b') ? 3 : 1, head.length);
  const length = sevenBitGroups.reduceRight((sum, group) => sum * 0x80 + (group & 0x7f), 0);
  return textOf(body.subarray(head.length, head.length + length));
}

function messageOfJson(text: string): string | undefined {
  try {
    const { message, error, detail } = fieldsOf(JSON.parse(text));
    return [message, fieldsOf(error).message, error, detail].find((member) => typeof member === 'string');
  } catch {
    return undefined;
  }
}

/** What a refusal says. OTLP wants a `Status` in the request's encoding, but many receivers have a form of their own. */
export function messageOf(answer: Answer): string {
  const body = answer.body.subarray(0, LONGEST_READ);
  const text = textOf(body);
  return isPage(answer, text) ? '' : (messageOfStatus(body) ?? messageOfJson(text) ?? text);
}

function passwordIn(header: string): string {
  try {
    return atob(header.replace(/^Basic /i, '')).replace(/^[^:]*:?/, '');
  } catch {
    return '';
  }
}

/** All that was sent and may be a credential, the longest first. */
function secretsOf({ url, headers }: Receiver): string[] {
  const { username, password, pathname, search, searchParams } = new URL(url);
  const login = password && btoa(unescape(`${username}:${password}`));
  const sent = [...Object.values(headers), login].flatMap((value) => [value.replace(/^\w+ /, ''), passwordIn(value)]);
  return [...sent, search, ...searchParams.values(), ...(pathname.match(KEY_IN_A_PATH) ?? [])]
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
}

/** A cause with the receiver's words, as one short line. A receiver may quote the credentials that it turns down. */
export function withWords(cause: string, message: string, receiver: Receiver): string {
  const words = secretsOf(receiver)
    .reduce((text, secret) => text.replaceAll(secret, MARKER.secret), message.slice(0, LONGEST_READ))
    .replace(/[\p{C}\s]+/gu, ' ')
    .trim();
  if (words === '') return cause;
  return `${cause}: ${words.length > LONGEST_SHOWN ? `${words.slice(0, LONGEST_SHOWN)}…` : words}`;
}
