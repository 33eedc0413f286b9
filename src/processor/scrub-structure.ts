import { mayBeJson, parseEmbedded } from '../privacy/embedded-json.js';
import { isMarker, MARKER } from '../privacy/markers.js';
import { scrubWith } from '../privacy/scrub.js';
import type { StructureRedactor } from './attribute-redactor.js';

export const scrubStructure: StructureRedactor = (value, kind, rules) => {
  if (typeof value !== 'string') return scrubWith(rules, value, kind).json;
  const parsed = parseEmbedded(value);
  if (parsed) return scrubWith(rules, parsed.value, kind).json;
  // Broken JSON, as an attribute length limit leaves it, may end in half of a value that no rule would know.
  if (mayBeJson(value) && !/^\s*\[[\d\s:.TZ-]*\]/.test(value)) return JSON.stringify(MARKER.cut);
  return isMarker(value.slice(1, -1)) && /^".*"$/.test(value) ? value : scrubWith(rules, value, kind).json;
};
