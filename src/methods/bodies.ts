import type { Redaction } from '../privacy/redaction.js';
import type { Safe } from '../privacy/safe.js';
import { scrubWith } from '../privacy/scrub.js';
import { outlineOf } from './answers/outline.js';
import type { BodyCapture, CallRecord } from './record.js';
import { recordIdsIn } from './record-ids.js';

function addRecordIds(record: CallRecord, scrubbed: Safe): void {
  const ids = recordIdsIn(scrubbed, record.recordIds);
  if (ids.length > 0) record.recordIds = ids;
}

export function captureBodies(rules: Redaction): BodyCapture {
  return {
    outline: (message, ownWords) => outlineOf(message, ownWords, rules),
    addArguments(record, args): void {
      const { json, truncated } = scrubWith(rules, args ?? {});
      record.arguments = json as Safe;
      record.argumentsTruncated = truncated;
      addRecordIds(record, record.arguments);
    },
    addAnswer(record, resultOrError): void {
      const { json, truncated } = scrubWith(rules, resultOrError);
      record.result = json as Safe;
      record.resultTruncated = truncated;
      addRecordIds(record, record.result);
    },
  };
}
