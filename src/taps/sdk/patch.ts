import type { Method } from './shapes.js';

const ours = new WeakSet<object>();

export function isPatched(method: unknown): boolean {
  return ours.has(method as object);
}

export function markPatched<F extends object>(wrapper: F): F {
  ours.add(wrapper);
  return wrapper;
}

/** Wraps a method once, on a prototype or on one object. An object whose prototype is wrapped needs nothing more. */
export function patchMethod<T extends object>(target: T, name: string, wrap: (original: Method<T>) => Method<T>): void {
  const original: unknown = Reflect.get(target, name);
  if (typeof original !== 'function' || isPatched(original)) return;
  const value = markPatched(wrap(original as Method<T>));
  const enumerable = Object.prototype.propertyIsEnumerable.call(target, name);
  Object.defineProperty(target, name, { value, enumerable, writable: true, configurable: true });
}
