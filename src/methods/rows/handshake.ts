import { ownText } from '../../privacy/safe.js';
import { vouchLabel, vouchProtocolVersion } from '../../privacy/vouch.js';
import { fieldsOf } from '../fields.js';
import { identityIn } from '../offer.js';
import type { MethodRow } from '../row.js';
import { PLAIN } from './plain.js';

const HANDSHAKE: Omit<MethodRow, 'method'> = {
  ...PLAIN,
  isHandshake: true,
  // A conversation learns the client's name only from a handshake that succeeds.
  findTarget({ record, params, settings }) {
    record.clientName = vouchLabel(fieldsOf(params.clientInfo).name, settings.rules) ?? record.clientName;
  },
  readRequest(reading, oversize) {
    // One that was never sent has no parameters, and no size.
    if (oversize !== undefined || Object.keys(reading.params).length > 0) PLAIN.readRequest(reading, oversize);
  },
  conclude({ record }) {
    if (record.outcome === 'crashed') {
      record.outcome = 'error';
      record.errorType ??= ownText('_OTHER');
    }
    // A client that gives up on a handshake has not connected, whatever made it.
    if (record.outcome === 'cancelled' || record.outcome === 'abandoned') record.outcome = 'connection_closed';
  },
};

export const INITIALIZATION: Omit<MethodRow, 'method'> = {
  ...HANDSHAKE,
  learn(known, { protocolVersion, serverInfo }, { clientInfo }) {
    known.protocolVersion = vouchProtocolVersion(protocolVersion);
    known.clientInfo = identityIn(clientInfo);
    known.offer.learnServer(serverInfo);
  },
};

/** What stands for `initialize` from protocol 2026-07-28 on. */
export const DISCOVERY: Omit<MethodRow, 'method'> = {
  ...HANDSHAKE,
  learn: ({ offer }, { serverInfo }) => offer.learnServer(serverInfo),
};
