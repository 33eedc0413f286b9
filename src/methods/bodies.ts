import { outlineOf } from '../answers/outline/outline.js';
import { OwnWords } from '../answers/outline/own-words.js';
import { toolOutlineOf } from '../answers/outline/tool-outline.js';
import { GAP } from '../answers/quotations.js';
import { LIMITS } from '../privacy/body/limits.js';
import type { Redaction } from '../privacy/redaction.js';
import { withoutValues, type RemovedValues } from '../privacy/removed-values.js';
import type { Safe } from '../privacy/safe.js';
import { scrubWith, type ScrubbedBody } from '../privacy/scrub.js';
import { withoutEchoesOf } from './echoed-result.js';
import type { BodyCapture, CallRecord } from './record.js';
import { undeclaredFieldsOf } from './undeclared-fields.js';

function addRecordIds(record: CallRecord, ids: readonly Safe[]): void {
  if (ids.length > 0) record.recordIds = [...new Set([...(record.recordIds ?? []), ...ids])].slice(0, LIMITS.recordIds);
}

function scrubAnswer(answer: unknown, removed: RemovedValues | undefined, rules: Redaction): ScrubbedBody {
  const body = scrubWith(rules, answer);
  const echoed = removed?.areMarked ? removed.in(body.json) : [];
  if (echoed.length === 0) return body;
  const quieter = scrubWith(rules, withoutEchoesOf(echoed, JSON.parse(body.json)));
  return body.truncated ? { ...quieter, truncated: true } : quieter;
}

export function captureBodies(rules: Redaction): BodyCapture {
  return {
    outliner: (tools, removed) => (message, names) => {
      const unechoed = withoutValues(message, removed?.in(message) ?? [], GAP);
      return outlineOf(unechoed, names, new OwnWords(tools, rules), rules);
    },
    toolOutline: (name, tools) => toolOutlineOf(name, new OwnWords(tools, rules), rules),
    undeclaredFields: undeclaredFieldsOf,
    addArguments(record, args): void {
      const { json, truncated, recordIds } = scrubWith(rules, args ?? {});
      record.arguments = json;
      record.argumentsTruncated = truncated;
      addRecordIds(record, recordIds);
    },
    addAnswer(record, resultOrError, removed): void {
      const { json, truncated, recordIds } = scrubAnswer(resultOrError, removed, rules);
      record.result = json;
      record.resultTruncated = truncated;
      addRecordIds(record, recordIds);
    },
  };
}
