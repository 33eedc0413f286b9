import { Offer } from '../../methods/offer.js';
import type { Binding } from '../../telemetry/recorder.js';
import { HttpSession } from './session.js';

/** Clients vanish without ending their sessions, and choose the paths that they ask for. */
const MOST = { sessions: 10_000, paths: 1000 };

/** Makes the entry the newest, and forgets the oldest if there are too many. */
function touch<T>(entries: Map<string, T>, key: string, value: T, most: number): T {
  entries.delete(key);
  entries.set(key, value);
  if (entries.size > most) entries.delete(entries.keys().next().value!);
  return value;
}

/** Finds the session that a request belongs to. One origin may have several servers, each at its own path. */
export class Directory {
  readonly #binding: Binding;
  readonly #offersByPath = new Map<string, Offer>();
  readonly #sessionsById = new Map<string, HttpSession>();
  /** On the old SSE transport, a session is known by the URL that its messages are posted to. */
  readonly #sessionsByEndpoint = new Map<string, HttpSession>();

  constructor(binding: Binding) {
    this.#binding = binding;
  }

  sessionOf(url: string, id: string | undefined): HttpSession {
    const byEndpoint = this.#sessionsByEndpoint.get(url);
    if (byEndpoint) return this.locate(byEndpoint, url);
    const known = id === undefined ? undefined : this.#sessionsById.get(id);
    const session = known ?? new HttpSession(this.#binding, this.#offerAt(url.split('?', 1)[0]!), id);
    if (id !== undefined) touch(this.#sessionsById, id, session, MOST.sessions);
    return session;
  }

  name(session: HttpSession, id: string): void {
    session.id = id;
    touch(this.#sessionsById, id, session, MOST.sessions);
  }

  /** The endpoint is kept after its stream has ended, as a client may go on calling a server that has died. */
  locate(session: HttpSession, endpoint: string): HttpSession {
    return touch(this.#sessionsByEndpoint, endpoint, session, MOST.sessions);
  }

  forget({ id }: HttpSession): void {
    if (id !== undefined) this.#sessionsById.delete(id);
  }

  #offerAt(path: string): Offer {
    return touch(this.#offersByPath, path, this.#offersByPath.get(path) ?? new Offer(), MOST.paths);
  }
}
