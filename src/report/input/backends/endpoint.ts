import { setTimeout as sleep } from 'node:timers/promises';
import { fieldsOf } from '../../../methods/fields.js';
import { reasonOf, UserError } from '../../../user-error.js';
import { parseJson } from '../json.js';

const TIMEOUT_MS = 120_000;
const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const LONGEST_REASON = 300;
/** About 13 s of pauses; but an address that has never worked is more likely wrong than busy. */
const RETRIES = { atFirst: 3, onceItWorked: 7 };
const FIRST_PAUSE_MS = 100;
const LONGEST_RETRY_AFTER_S = 30;
/** An address copied from the browser ends in one of the pages of Jaeger's UI. */
const UI_PAGE = /\/(?:search|trace\/\w+)?\/?$/;

export const QUERY_PORTS =
  "Give the address of Jaeger's UI (port 16686 by default) or of Tempo's HTTP API (3200), not of its OTLP receiver.";

export interface Answer {
  readonly status: number;
  readonly statusText: string;
  readonly text: string;
  readonly headers: Headers;
}

/** A full queue, a store that lags, a restart behind a gateway. */
export const mayPass = (status: number): boolean => status === 429 || status >= 500;

function pauseMsAfter(retries: number, answer: Answer | Error): number {
  const asked = answer instanceof Error ? '' : (answer.headers.get('retry-after') ?? '');
  if (/^\d+$/.test(asked)) return Math.min(Number(asked), LONGEST_RETRY_AFTER_S) * 1000;
  return FIRST_PAUSE_MS * 2 ** retries * (0.5 + Math.random());
}

/** A backend's HTTP API. Headers may hold secrets, so no request leaves the origin that the user named. */
export class Endpoint {
  /** Without a query string, so fit to print. */
  readonly address: string;
  /** How many requests were made again. */
  retries = 0;
  readonly #headers: [string, string][];
  #hasWorked = false;

  constructor(source: string, headers: readonly [string, string][]) {
    if (!URL.canParse(source)) throw new UserError('The address of Jaeger or Tempo is not a valid URL.');
    const url = new URL(source);
    if (url.username || url.password) {
      throw new UserError('An address cannot hold a user name or password. Send an Authorization header: see --help.');
    }
    this.address = url.origin + url.pathname.replace(UI_PAGE, '');
    this.#headers = [...headers];
  }

  async get(path: string, query: Record<string, string> = {}, isWorthRetrying = mayPass): Promise<Answer> {
    let url = new URL(`${this.address}/${path}`);
    url.search = new URLSearchParams(query).toString();
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const answer = await this.#persist(url, isWorthRetrying);
      const location = answer.headers.get('location');
      if (!REDIRECTS.includes(answer.status) || location === null || !URL.canParse(location, url.href)) return answer;
      const target = new URL(location, url);
      if (target.origin !== url.origin) {
        throw new UserError(`${this.address} redirects to another origin, ${target.origin}, which is not followed.`);
      }
      url = target;
    }
    throw new UserError(`${this.address} redirects more than ${MOST_REDIRECTS} times in a row.`);
  }

  /** The body of a successful answer. Any other is an error. */
  json(answer: Answer): unknown {
    const body = answer.status === 200 && parseJson(answer.text);
    if (body) return body;
    throw this.faultIn(answer);
  }

  faultIn({ status, statusText, text }: Answer): UserError {
    if (status === 200) return new UserError(`${this.address} did not answer with JSON. ${QUERY_PORTS}`);
    // A proxy that turns a request away may quote its credentials, so its words are not repeated.
    if (status === 401 || status === 403) {
      return new UserError(`${this.address} answered HTTP ${status}: ${statusText}. --header sends credentials.`);
    }
    const body = parseJson(text);
    const { message } = fieldsOf(fieldsOf(body).error);
    const isPlainText = !body && !text.startsWith('<');
    const reason = typeof message === 'string' ? message : (isPlainText && text.trim()) || statusText;
    return new UserError(`${this.address} answered HTTP ${status}: ${reason.slice(0, LONGEST_REASON)}`);
  }

  async #persist(url: URL, isWorthRetrying: typeof mayPass): Promise<Answer> {
    for (let retries = 0; ; retries++, this.retries++) {
      const answer = await this.#fetch(url).catch((error: Error) => error);
      const isLast = retries >= (this.#hasWorked ? RETRIES.onceItWorked : RETRIES.atFirst);
      if (!(answer instanceof Error)) {
        this.#hasWorked ||= answer.status === 200;
        if (isLast || !isWorthRetrying(answer.status)) return answer;
      } else if (isLast || !this.#hasWorked || answer.name === 'TimeoutError') {
        throw new UserError(`Cannot reach Jaeger or Tempo at ${this.address}: ${reasonOf(answer)}`);
      }
      await sleep(pauseMsAfter(retries, answer));
    }
  }

  async #fetch(url: URL): Promise<Answer> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { headers: this.#headers, redirect: 'manual', signal });
    const { status, statusText, headers } = response;
    return { status, statusText, headers, text: await response.text() };
  }
}
