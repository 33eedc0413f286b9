import { MARKER } from '../markers.js';
import { readsAsHandle } from '../people/handles.js';

const LOGIN = /^[A-Za-z][\w.-]{3,38}$/;

/**
 * A login that went under its own field often stands again where no rule would know it, as in a repository's URL.
 * This masks it in a body's JSON wherever it is one step of a path or an address.
 */
export function withoutEchoes(json: string, removed: readonly string[]): string {
  let masked = json;
  for (const login of removed.length > 1 ? new Set(removed) : removed) {
    if (!LOGIN.test(login) || !masked.includes(login) || !readsAsHandle(login)) continue;
    const step = new RegExp(`(?<=["/:@=~])${login.replaceAll('.', '\\.')}(?=[/:.?#&@]|\\\\*"[^:\\\\])`, 'g');
    masked = masked.replace(step, MARKER.redacted);
  }
  return masked;
}
