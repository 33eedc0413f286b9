import { addErrorType, addReason, payloadOf } from '../../answers/answer.js';
import { jsonBytes } from '../json-size.js';
import type { MethodRow } from '../row.js';

/** An outcome, a reason and sizes: all that is read of a method that is not a tool call. */
export const PLAIN: Pick<MethodRow, 'readRequest' | 'readReply' | 'conclude'> = {
  readRequest({ record, params: { _meta, ...params } }, oversize) {
    record.requestBytes = oversize ?? jsonBytes(params);
  },
  readReply(reading, reply, oversize) {
    const { record, side } = reading;
    record.outcome = reply.error === undefined ? 'ok' : 'error';
    if (reply.error !== undefined) {
      addErrorType(record, reply, side);
      addReason(record, reply);
      reading.failure = { payload: reply.error };
    }
    record.responseBytes = oversize ?? jsonBytes(payloadOf(reply));
  },
  conclude({ record }) {
    // Only a tool call tells the ways of failing apart. A refusal's HTTP status stays.
    if (record.outcome === 'refused' || record.outcome === 'crashed') record.outcome = 'error';
  },
};
