import { LIMITS } from '../privacy/body/limits.js';
import type { Redaction } from '../privacy/redaction.js';
import type { Safe } from '../privacy/safe.js';
import { scrubWith } from '../privacy/scrub.js';
import { outlineOf } from '../answers/outline/outline.js';
import type { BodyCapture, CallRecord } from './record.js';

function addRecordIds(record: CallRecord, ids: readonly Safe[]): void {
  if (ids.length > 0) record.recordIds = [...new Set([...(record.recordIds ?? []), ...ids])].slice(0, LIMITS.recordIds);
}

export function captureBodies(rules: Redaction): BodyCapture {
  return {
    outline: (message, ownWords) => outlineOf(message, ownWords, rules),
    addArguments(record, args): void {
      const { json, truncated, recordIds } = scrubWith(rules, args ?? {});
      record.arguments = json;
      record.argumentsTruncated = truncated;
      addRecordIds(record, recordIds);
    },
    addAnswer(record, resultOrError): void {
      const { json, truncated, recordIds } = scrubWith(rules, resultOrError);
      record.result = json;
      record.resultTruncated = truncated;
      addRecordIds(record, recordIds);
    },
  };
}
