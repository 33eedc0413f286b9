import { CallRecord } from '../methods/record.js';
import { narrowUndeclared, obeyUserRules, withholds } from '../methods/user-rules.js';
import type { Redaction } from '../privacy/redaction.js';
import { ATTR } from '../telemetry/attributes.js';
import { forEachAttribute, type Provenance } from '../telemetry/span-writer.js';
import type { StructureRedactor } from './attribute-redactor.js';
import type { AttributeMap, EndedSpan } from './span-shapes.js';

const FIELD_OF = new Map(Object.entries(ATTR).map(([field, key]) => [key as string, field as keyof CallRecord]));

/** A span's attributes, spelled out if it holds a record in their place. */
export function attributesOf({ record, attributes }: EndedSpan): AttributeMap {
  if (!record) return attributes;
  const spelled: Record<string, unknown> = {};
  forEachAttribute(record, (key, value) => (spelled[key] = value));
  return spelled;
}

export function recordedAs(record: CallRecord, key: string): unknown {
  const field = FIELD_OF.get(key);
  return field && record[field];
}

/** Whether an attribute still has the value that we gave it, which was made safe at capture. */
export function isAsRecorded(record: CallRecord, attributes: AttributeMap, key: string): boolean {
  const value = attributes[key];
  const written = recordedAs(record, key);
  if (!Array.isArray(value) || !Array.isArray(written)) return written !== undefined && value === written;
  return value.length === written.length && value.every((item, index) => item === written[index]);
}

/** What a processor with these rules lets out of a record. It is the record itself if that is all of it. */
export function recordUnder(
  origin: Provenance,
  rules: Redaction,
  structure: StructureRedactor | undefined,
): CallRecord {
  const { record } = origin;
  const hasOtherRules = rules.removesMore && rules !== origin.rules;
  const hasBodies = (record.arguments ?? record.result ?? record.errorOutline ?? record.toolOutline) !== undefined;
  if (!hasOtherRules && (structure || !hasBodies)) return record;

  const copy = Object.assign(new CallRecord(), record);
  if (hasOtherRules) obeyUserRules(copy, origin.source?.failure, rules);
  // The instrumentation may have read this from the text.
  if (hasOtherRules && withholds(rules, copy.tool, 'result')) copy.isEmpty = undefined;
  if (structure) {
    structure.scrubAgain(copy, rules);
    return copy;
  }
  copy.arguments = copy.result = copy.argumentsTruncated = copy.resultTruncated = undefined;
  copy.recordIds = copy.errorOutline = copy.toolOutline = undefined;
  narrowUndeclared(copy, undefined);
  return copy;
}
