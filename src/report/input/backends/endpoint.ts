import { fieldsOf } from '../../../methods/fields.js';
import { reasonOf, UserError } from '../../../user-error.js';
import { parseJson } from '../json.js';

const TIMEOUT_MS = 120_000;
const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const LONGEST_REASON = 300;
/** An address copied from the browser ends in one of the pages of Jaeger's UI. */
const UI_PAGE = /\/(?:search|trace\/\w+)?\/?$/;

export const QUERY_PORTS =
  "Give the address of Jaeger's UI (port 16686 by default) or of Tempo's HTTP API (3200), not of its OTLP receiver.";

export interface Answer {
  readonly status: number;
  readonly statusText: string;
  readonly text: string;
}

/** A backend's HTTP API. Headers may hold secrets, so no request leaves the origin that the user named. */
export class Endpoint {
  /** Without a query string, so fit to print. */
  readonly address: string;
  readonly #headers: [string, string][];

  constructor(source: string, headers: readonly [string, string][]) {
    if (!URL.canParse(source)) throw new UserError('The address of Jaeger or Tempo is not a valid URL.');
    const url = new URL(source);
    if (url.username || url.password) {
      throw new UserError('An address cannot hold a user name or password. Send an Authorization header: see --help.');
    }
    this.address = url.origin + url.pathname.replace(UI_PAGE, '');
    this.#headers = [...headers];
  }

  async get(path: string, query: Record<string, string> = {}): Promise<Answer> {
    let url = new URL(`${this.address}/${path}`);
    url.search = new URLSearchParams(query).toString();
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const { location, ...answer } = await this.#fetch(url);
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
  json({ status, statusText, text }: Answer): unknown {
    const body = parseJson(text);
    if (status === 200 && body) return body;
    if (status === 200) throw new UserError(`${this.address} did not answer with JSON. ${QUERY_PORTS}`);
    // A proxy that turns a request away may quote its credentials, so its words are not repeated.
    if (status === 401 || status === 403) {
      throw new UserError(`${this.address} answered HTTP ${status}: ${statusText}. --header sends credentials.`);
    }
    const { message } = fieldsOf(fieldsOf(body).error);
    const isPlainText = !body && !text.startsWith('<');
    const reason = typeof message === 'string' ? message : (isPlainText && text.trim()) || statusText;
    throw new UserError(`${this.address} answered HTTP ${status}: ${reason.slice(0, LONGEST_REASON)}`);
  }

  async #fetch(url: URL): Promise<Answer & { location: string | null }> {
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetch(url, { headers: this.#headers, redirect: 'manual', signal });
      const { status, statusText } = response;
      return { status, statusText, text: await response.text(), location: response.headers.get('location') };
    } catch (error) {
      throw new UserError(`Cannot reach Jaeger or Tempo at ${this.address}: ${reasonOf(error)}`);
    }
  }
}
