import { EventEmitter, once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Given } from '../../report/queries/parameter.js';
import { QUESTIONS, type QuestionName } from '../../report/queries/questions.js';
import type { About } from '../contract.js';
import { documentOf, SCRIPT, STYLE } from '../document.js';
import { HEADERS, type Guard } from './guard.js';
import type { LiveStore } from './live-store.js';
import { jsonReply, refusal, replyOf, type Reply } from './reply.js';

const API = '/api/';

const HEAD = `<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/page.css">
<script type="module" src="/page.js"></script>`;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">
<path d="M2 3h9M5 8h9M4 13h5" stroke="#4c7be0" stroke-width="3" stroke-linecap="round"/></svg>`;

/** They are the same for everyone, and so need no token. */
const FILES = new Map([
  ['/', { type: 'text/html', body: documentOf(HEAD) }],
  ['/page.js', { type: 'text/javascript', body: SCRIPT }],
  ['/page.css', { type: 'text/css', body: STYLE }],
  ['/icon.svg', { type: 'image/svg+xml', body: ICON }],
]);

/** Every route only reads. Emits `visit` on each request that has the token. */
export class Routes extends EventEmitter {
  readonly #guard: Guard;
  readonly #store: LiveStore;
  readonly #about: About;

  constructor(guard: Guard, store: LiveStore, about: About) {
    super();
    this.setMaxListeners(0);
    this.#guard = guard;
    this.#store = store;
    this.#about = about;
  }

  /** Answers those who wait for news. */
  tellOfChange(): void {
    this.emit('change');
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    const reply = this.#guard.refusalOf(request) ?? (await this.#replyTo(request, gone.signal));
    if (!reply) return;
    response.writeHead(reply.status, { ...HEADERS, allow: 'GET', 'content-type': `${reply.type}; charset=utf-8` });
    response.end(reply.body);
  }

  async #replyTo(request: IncomingMessage, signal: AbortSignal): Promise<Reply | undefined> {
    const [path = '', ...query] = (request.url ?? '').split('?');
    const file = FILES.get(path);
    if (file) return { status: 200, ...file };
    if (!this.#guard.hasToken(request)) return refusal(401, 'Open the address that mcp-spans serve printed.');
    this.emit('visit');

    const name = path.startsWith(API) ? path.slice(API.length) : '';
    const given = givenIn(new URLSearchParams(query.join('?')));
    if (name === 'about') return jsonReply(this.#about);
    if (name === 'news') return this.#news(given, signal);
    if (Object.hasOwn(QUESTIONS, name)) return this.#store.ask(name as QuestionName, given, signal);
    return refusal(404, 'There is nothing at this path.');
  }

  /** Waits until the store's version is not the one that was `seen`. */
  async #news({ seen, ...given }: Given, signal: AbortSignal): Promise<Reply> {
    if (Number(seen) === this.#store.version) await once(this, 'change', { signal }).catch(() => {});
    return replyOf(() => this.#store.news(given));
  }
}

function givenIn(parameters: URLSearchParams): Given {
  return Object.fromEntries([...new Set(parameters.keys())].map((name) => [name, parameters.getAll(name)]));
}
