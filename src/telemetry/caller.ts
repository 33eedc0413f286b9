import { fieldsOf } from '../methods/fields.js';
import type { Safe } from '../privacy/safe.js';
import { vouchLabel } from '../privacy/vouch.js';
import type { Settings } from './settings.js';

const SHORTEST_TOKEN_PIECE = 8;

function sharesTextWith(id: string, token: unknown): boolean {
  if (typeof token !== 'string' || token === '') return false;
  if (token.includes(id) || id.includes(token)) return true;
  for (let start = 0; start + SHORTEST_TOKEN_PIECE <= id.length; start++) {
    if (token.includes(id.slice(start, start + SHORTEST_TOKEN_PIECE))) return true;
  }
  return false;
}

export function callerIdOf(authInfo: unknown, { callerId, rules }: Settings): Safe | undefined {
  if (!authInfo) return undefined;
  const { clientId, token } = fieldsOf(authInfo);
  const id = callerId ? callerId(authInfo as never) : clientId;
  const vouched = vouchLabel(typeof id === 'number' ? String(id) : id, rules);
  return vouched === undefined || sharesTextWith(vouched, token) ? undefined : vouched;
}
