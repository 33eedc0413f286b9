import { captureBodies } from '../methods/bodies.js';
import { keysAmong } from '../methods/undeclared-fields.js';
import { narrowUndeclared } from '../methods/user-rules.js';
import { mayBeJson, parseEmbedded } from '../privacy/embedded-json.js';
import { isMarker, MARKER } from '../privacy/markers.js';
import { RemovedValues } from '../privacy/removed-values.js';
import { scrubWith } from '../privacy/scrub.js';
import type { StructureRedactor } from './attribute-redactor.js';

/** As a log line starts, which is no broken list. */
const TIME_IN_BRACKETS = /^\s*\[[\d\s:.TZ-]*\]/;

export const scrubStructure: StructureRedactor = {
  toJson(value, kind, rules) {
    if (typeof value !== 'string') return scrubWith(rules, value, kind).json;
    const parsed = parseEmbedded(value);
    if (parsed) return scrubWith(rules, parsed.value, kind).json;
    // Broken JSON, as an attribute length limit leaves it, may end in half of a value that no rule would know.
    if (mayBeJson(value) && !TIME_IN_BRACKETS.test(value)) return JSON.stringify(MARKER.cut);
    return isMarker(value.slice(1, -1)) && /^".*"$/.test(value) ? value : scrubWith(rules, value, kind).json;
  },

  scrubAgain(record, rules) {
    const { arguments: args, result, argumentsTruncated, resultTruncated } = record;
    const bodies = captureBodies(rules);
    record.recordIds = undefined;
    if (args !== undefined) bodies.addArguments(record, JSON.parse(args));
    if (result !== undefined)
      bodies.addAnswer(record, JSON.parse(result), new RemovedValues(args, record.arguments, rules));
    narrowUndeclared(record, keysAmong(record.undeclaredFields, record.arguments));
    if (argumentsTruncated) record.argumentsTruncated = true;
    if (resultTruncated) record.resultTruncated = true;
  },
};
