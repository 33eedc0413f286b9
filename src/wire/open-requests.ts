import { context, createContextKey, type Context } from '@opentelemetry/api';
import type { Operation } from '../telemetry/operation.js';

const CURRENT = createContextKey('mcp-spans operation');
const DIGITS = /^-?\d{1,32}$/;

interface Entry {
  readonly id: unknown;
  readonly operation: Operation;
}

/** Some servers echo a number as a string, or round a large one, and clients take the reply all the same. */
function keyOf(id: unknown): unknown {
  return typeof id === 'bigint' || (typeof id === 'string' && DIGITS.test(id)) ? Number(id) : id;
}

/** The requests of one direction that await a reply. There is a list for each id, as a caller may use one twice. */
export class OpenRequests {
  readonly #byKey = new Map<unknown, Entry[]>();

  add(id: unknown, operation: Operation): void {
    const key = keyOf(id);
    const alike = this.#byKey.get(key);
    if (alike) alike.push({ id, operation });
    else this.#byKey.set(key, [{ id, operation }]);
  }

  remove(id: unknown, operation: Operation): void {
    const key = keyOf(id);
    const alike = this.#byKey.get(key);
    const at = alike?.findIndex((entry) => entry.operation === operation) ?? -1;
    if (at < 0) return;
    if (alike!.length === 1) this.#byKey.delete(key);
    else alike!.splice(at, 1);
  }

  /** The context for a request's handler. Only one that shares its id needs to be marked in it. */
  contextOf(id: unknown, operation: Operation): Context {
    const isAlone = this.#byKey.get(keyOf(id))?.length === 1;
    return isAlone ? operation.context : operation.context.setValue(CURRENT, operation);
  }

  /** Of requests that share an id, the one whose context this is, else the oldest, with the very id before one like it. */
  find(id: unknown): Operation | undefined {
    const alike = this.#byKey.get(keyOf(id));
    if (!alike || alike.length === 1) return alike?.[0]!.operation;
    const current = context.active().getValue(CURRENT) as Operation | undefined;
    const served = current && alike.find((entry) => entry.operation === current);
    return (served ?? alike.find((entry) => entry.id === id) ?? alike[0]!).operation;
  }

  /** The SDKs can abort only the newest request of an id. */
  newest(id: unknown): Operation | undefined {
    return this.#byKey.get(keyOf(id))?.findLast((entry) => entry.id === id)?.operation;
  }

  all(): Operation[] {
    return [...this.#byKey.values()].flatMap((alike) => alike.map(({ operation }) => operation));
  }
}
