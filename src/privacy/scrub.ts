import { BodyWriter } from './body/body-writer.js';
import { withoutEchoes } from './body/echoes.js';
import { LIMITS } from './body/limits.js';
import { TextReader } from './body/text-reader.js';
import type { FieldKind } from './fields/field-kinds.js';
import { MARKER } from './markers.js';
import { Redaction, type RedactOptions } from './redaction.js';
import type { Safe } from './safe.js';

export interface Scrubbed {
  /** Valid JSON of at most 4,096 bytes. */
  readonly json: string;
  /** Whether anything was left out for size. */
  readonly truncated: boolean;
}

/** @internal */
export interface ScrubbedBody extends Scrubbed {
  readonly json: Safe;
  /** The values that `json` shows under fields named as ids, but for those of the exchange itself. */
  readonly recordIds: readonly Safe[];
}

const NOTHING_KEPT: ScrubbedBody = { json: `"${MARKER.cut}"` as Safe, truncated: true, recordIds: [] };
const MOST_PASSES = 8;

/** @internal Scrubs a value that stands under a field of the given kind. A fault drops the data. */
export function scrubWith(rules: Redaction, value: unknown, kind: FieldKind = 'neutral'): ScrubbedBody {
  try {
    const reader = new TextReader(rules);
    let current = value;
    let previous: string | undefined;
    let room: number = LIMITS.bytes;
    let truncated = false;
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const writer = new BodyWriter(rules, reader, room);
      const written = writer.write(current, kind);
      const { out } = writer;
      const json = withoutEchoes(written, out.people);
      // The writer counts characters; multi-byte text shows only here.
      const bytes = Buffer.byteLength(json);
      truncated ||= out.truncated;
      const fits = bytes <= LIMITS.bytes;
      // A cut can make new text out of old, such as a card out of a longer number, so the result is read again.
      if (fits && (json === previous || !(out.truncated || out.unsettled || json !== written))) {
        return { json: json as Safe, truncated, recordIds: out.recordIds as Safe[] };
      }
      room = fits ? LIMITS.bytes : Math.floor((0.97 * json.length * LIMITS.bytes) / bytes);
      previous = json;
      current = JSON.parse(json);
    }
    return NOTHING_KEPT;
  } catch {
    return NOTHING_KEPT;
  }
}

function scrubUnder(options: { readonly redact?: RedactOptions }, value: unknown): Scrubbed {
  try {
    const { redact, ...unknown } = options;
    return Object.keys(unknown).length > 0 ? NOTHING_KEPT : scrubWith(Redaction.from(redact), value);
  } catch {
    return NOTHING_KEPT;
  }
}

/** Any value as JSON that is safe to export. Never throws: with unusable options, nothing is kept. */
export function scrub(value: unknown, options?: { readonly redact?: RedactOptions }): Scrubbed {
  const { json, truncated } = scrubUnder(options ?? {}, value);
  return { json, truncated };
}
