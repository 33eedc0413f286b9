import { versionOfCaller } from './api-version.js';

// All copies of OpenTelemetry's API keep their globals in one object. A copy registers in three steps: it assigns that
// object to its symbol again, gives up if the slot is taken, and gives up if the object's version is not its own.

const REGISTRY = Symbol.for('opentelemetry.js.api.1');

type Slot = 'trace' | 'context' | 'propagation';
type Registry = Partial<Record<Slot, unknown>> & { version: string };

const minorOf = (version: string): number => Number(version.split('.')[1]);

const currentRegistry = (): Registry | undefined => Reflect.get(globalThis, REGISTRY) as Registry | undefined;

/** A stand-in for the registry, which knows when a copy is registering and takes that copy's version for its own. */
class OpenRegistry {
  readonly slots: Registry;
  isRegistering = false;

  constructor(original: Registry) {
    // A copy reads the globals only if their version is at least its own, so readers are given the newest.
    let newest = original.version;
    const version = (): string => {
      if (!this.isRegistering) return newest;
      this.isRegistering = false;
      const theirs = versionOfCaller(version) ?? original.version;
      if (minorOf(theirs) > minorOf(newest)) newest = theirs;
      return theirs;
    };
    this.slots = Object.defineProperty({ ...original }, 'version', { get: version });

    let current = this.slots;
    const set = (next: Registry): void => {
      this.isRegistering = next === this.slots;
      current = next;
    };
    Object.defineProperty(globalThis, REGISTRY, { configurable: true, get: () => current, set });
  }
}

const opened = new WeakMap<Registry, OpenRegistry>();

function openRegistry(): OpenRegistry | undefined {
  const current = currentRegistry();
  const registry = current && (opened.get(current) ?? new OpenRegistry(current));
  if (registry) opened.set(registry.slots, registry);
  return registry;
}

/**
 * Fills a free slot by calling `register`, until any copy of the API, of any version, wants it. Gives a function that
 * says whether the slot is still ours, or nothing if it was taken.
 */
export function lendSlot(slot: Slot, register: () => boolean, onWanted?: () => void): (() => boolean) | undefined {
  if (currentRegistry()?.[slot]) return undefined;
  // A registry that another version has made would refuse ours too.
  openRegistry();
  if (!register()) return undefined;
  const registry = openRegistry()!;
  const { slots } = registry;
  const ours = slots[slot];
  const vacate = (): undefined => {
    Reflect.deleteProperty(slots, slot);
    onWanted?.();
    return undefined;
  };
  const get = (): unknown => (registry.isRegistering ? vacate() : ours);
  const set = (theirs: unknown): void => {
    vacate();
    slots[slot] = theirs;
  };
  Object.defineProperty(slots, slot, { get, set });
  return () => Object.getOwnPropertyDescriptor(currentRegistry() ?? {}, slot)?.get === get;
}
