import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { POLICY } from '../document.js';
import { refusal, type Reply } from './reply.js';

/** On every reply. None of them lets another origin in. */
export const HEADERS = {
  'content-security-policy': `${POLICY}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-ancestors 'none'`,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Keeps out other web pages, by name and origin, and other users of the machine, by a token. */
export class Guard {
  readonly #token = randomBytes(24).toString('base64url');
  readonly #own: URL;

  constructor(origin: string) {
    this.#own = new URL(origin);
  }

  /** A browser never sends the fragment, so the token is in no log and no `Referer`. */
  get address(): string {
    return `${this.#own.origin}/#${this.#token}`;
  }

  /** Why no route is open to it, if none is. */
  refusalOf({ method, headers }: IncomingMessage): Reply | undefined {
    const { host, origin } = this.#own;
    if (headers.host !== host || (headers.origin ?? origin) !== origin) {
      return refusal(403, `This server answers only its own page, at ${origin}.`);
    }
    return method === 'GET' ? undefined : refusal(405, 'This server answers only GET.');
  }

  hasToken({ headers }: IncomingMessage): boolean {
    return timingSafeEqual(digest(headers.authorization ?? ''), digest(`Bearer ${this.#token}`));
  }
}
