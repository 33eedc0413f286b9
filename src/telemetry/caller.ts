import { sharesTextWith } from '../methods/credentials.js';
import { fieldsOf } from '../methods/fields.js';
import type { HeaderReader } from '../methods/sender.js';
import type { Safe } from '../privacy/safe.js';
import { vouchLabel } from '../privacy/vouch.js';
import { warnOnce } from './diagnostics.js';
import type { Settings } from './settings.js';

const LEFT_OUT =
  'some calls have no caller, as its id is long, personal (such as an email address) or part of the token; use an opaque id';

function claimedId(authInfo: unknown, header: HeaderReader | undefined, { callerId, callerFrom }: Settings): unknown {
  if (callerFrom && 'header' in callerFrom) return header?.(callerFrom.header);
  if (!authInfo) return undefined;
  if (callerId) return callerId(authInfo as never);
  return (callerFrom?.authPath ?? ['clientId']).reduce((value: unknown, name) => fieldsOf(value)[name], authInfo);
}

export function callerIdOf(authInfo: unknown, header: HeaderReader | undefined, settings: Settings): Safe | undefined {
  if (!authInfo && !header) return undefined;
  const id = claimedId(authInfo, header, settings);
  const vouched = vouchLabel(typeof id === 'number' ? String(id) : id, settings.rules);
  const token = fieldsOf(authInfo).token ?? header?.('authorization')?.replace(/^\w+ +/, '');
  if (vouched !== undefined && !sharesTextWith(vouched, token)) return vouched;
  if (id && (settings.callerFrom ?? settings.callerId)) warnOnce(LEFT_OUT);
  return undefined;
}
