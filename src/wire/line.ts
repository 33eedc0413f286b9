import type { Side } from '../answers/answer.js';
import type { Declarations, Offer } from '../methods/offer.js';
import type { Oversize } from '../methods/row.js';
import type { HeaderReader } from '../methods/sender.js';
import type { Operation } from '../telemetry/operation.js';
import type { Binding } from '../telemetry/recorder.js';
import type { Facts, Network } from './peers.js';

/** What a tap says of the connection that it watches. */
export interface Line {
  /** The peer whose messages are `sent`. */
  readonly role: Side;
  /** Asked for each request, as an instrumentation may be switched on or off. */
  readonly binding: () => Binding | undefined;
  readonly network?: Network;
  readonly facts?: () => Facts;
  /** Shared, where several conversations reach one server. */
  readonly offer?: Offer;
  /** Gives each request about a task a span, and not only the one that carries its end. */
  readonly tracesTasks?: boolean;
  /** It sees only a part of its session, such as one refused request, and so does not time it. */
  readonly isGlimpse?: boolean;
}

/** What a tap says of one message. */
export interface Passage {
  /** When it passed, by `performance.now()`. Default: now. */
  readonly atMs?: number | undefined;
  readonly oversize?: Oversize;
  /** The size of a request that only we keep in memory while it is open. */
  readonly heldBytes?: number | undefined;
  /** For a request that came over HTTP. */
  readonly header?: HeaderReader | undefined;
  readonly authInfo?: unknown;
  /** Whether the request carried any, where that is known. */
  readonly hasCredentials?: boolean | undefined;
  /** For a request, from a tap that can see inside the server. Then nothing else vouches for a tool. */
  readonly declarations?: Declarations | undefined;
  /** For a request that is sent while another is served: the id of that one. */
  readonly relatedId?: unknown;
  /** For a reply, where the tap knows better than the id does. */
  readonly answers?: Operation | undefined;
}
