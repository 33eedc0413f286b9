import { mayBeJson } from '../embedded-json.js';
import type { FieldKind } from '../fields/field-kinds.js';
import { mayHoldRandomValue } from '../fields/field-verdict.js';
import { MARKER } from '../markers.js';
import { looksRandom } from '../values/opaque.js';

const VARIABLE = /^(?:[\w.-]{1,80}=(?=[^=]))?/;

/** In a program's environment, a credential may stand under any name. An item such as `NAME=value` keeps its name. */
export function withoutRandomValue(text: string, kind: FieldKind): string {
  if (!mayHoldRandomValue(kind) || mayBeJson(text)) return text;
  const variable = VARIABLE.exec(text)![0];
  return looksRandom(text.slice(variable.length)) ? variable + MARKER.secret : text;
}
