import { context, createContextKey, type Context } from '@opentelemetry/api';
import type { Operation } from '../telemetry/operation.js';

const CURRENT = createContextKey('mcp-spans operation');

/** The requests of one direction that await a reply. There is a list for each id, as a caller may use one twice. */
export class OpenRequests {
  readonly #byId = new Map<unknown, Operation[]>();

  add(id: unknown, operation: Operation): void {
    const sameId = this.#byId.get(id);
    if (sameId) sameId.push(operation);
    else this.#byId.set(id, [operation]);
  }

  remove(id: unknown, operation: Operation): void {
    const sameId = this.#byId.get(id);
    if (!sameId?.includes(operation)) return;
    if (sameId.length === 1) this.#byId.delete(id);
    else sameId.splice(sameId.indexOf(operation), 1);
  }

  /** The context for a request's handler. Only one that shares its id needs to be marked in it. */
  contextOf(id: unknown, operation: Operation): Context {
    return this.#byId.get(id)?.length === 1 ? operation.context : operation.context.setValue(CURRENT, operation);
  }

  /** Of requests that share an id, the one whose context this is, else the oldest. */
  find(id: unknown): Operation | undefined {
    const sameId = this.#byId.get(id);
    if (!sameId || sameId.length === 1) return sameId?.[0];
    const current = context.active().getValue(CURRENT) as Operation;
    return sameId.includes(current) ? current : sameId[0];
  }

  /** The SDKs can abort only the newest request of an id. */
  newest(id: unknown): Operation | undefined {
    return this.#byId.get(id)?.at(-1);
  }

  withId(id: unknown): readonly Operation[] {
    return this.#byId.get(id) ?? [];
  }

  all(): Operation[] {
    return [...this.#byId.values()].flat();
  }
}
