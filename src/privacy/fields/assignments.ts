import type { Classify, FieldKind } from './field-kinds.js';
import { hidesValue, isSensitive, mayHoldRandomValue, verdictOn } from './field-verdict.js';
import { isMarker, MARKER, type Finding, type Marker } from '../markers.js';
import { readsAsSentence } from '../sentence.js';
import { looksRandom } from '../values/opaque.js';

/** `name=`, `"name": `, `name => `, `name eq '`, and FHIR's `nhs-number|`. */
const ASSIGNED = /([\w.-]{1,80})\]?\\*["']?\]?[ \t]{0,8}/;
const OPERATOR = /(=>|:=|={1,3}|:(?!:|\/\/)|(?<=number|ssn|mrn)\||(?<= )(?:eq|ne|like)(?= ['"]))/;
const FLAG = /(--[\w-]{1,40}) (?!-)/;
const TAG = /(?<=<)([\w:-]{1,40})>/;
const SPOKEN = /(pass(?:word|phrase)) is /;
const LABEL = new RegExp(
  `(?<![\\w.-])(?:${ASSIGNED.source}${OPERATOR.source}|${FLAG.source}|${TAG.source}|${SPOKEN.source})[ \\t]{0,8}`,
  'gi',
);
export const LABEL_HINT = /[=:>]|--|pass| ['"]/i;

const QUOTED = /(\\*["'`])((?:\\.|[^])*?)(?:\1|$)/dy;
const IN_QUERY = /[^&#\s"'<>]+/y;
/** As an environment's are named. */
const VARIABLE = /^[A-Z][A-Z\d_]+$/;
const VALUE_OF_VARIABLE = /"[^"\n]*"|'[^'\n]*'|\S+/y;
const IN_TAG = /[^<]+/y;
const REST_OF_HEADER = /[^\r\n"']+/y;
const WITH_SCHEME = /(?:(?:bearer|basic|token|digest|negotiate|apikey|bot) +)?\S+/iy;
/** A name or an address goes on for as long as its words start with a capital or a digit. */
const NAME_LIKE_RUN = /\S+(?: +(?![\w.-]+[=:])[\p{Lu}\p{Lo}\d(]\S*)*/uy;
/** A placeholder in SQL is followed by keywords in capitals, which are not a name. */
const NO_VALUE =
  /^(?:true|false|null|none|nil|undefined|[?*]+|\$\d+)[,;)}\]]*(?:$| (?:and|or|where|limit|order|group|returning|for)\b)/i;

const goesWhole = (kind: FieldKind): boolean => kind !== 'prose' && (isSensitive(kind) || kind === 'mostlySecret');
const isJudgedInText = (kind: FieldKind): boolean =>
  hidesValue(kind) || kind === 'tokens' || kind === 'key' || kind === 'personId';

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function unquotedPattern(label: RegExpExecArray, kind: FieldKind, inQuery: boolean): RegExp {
  if (inQuery) return IN_QUERY;
  if (label[4] !== undefined) return IN_TAG;
  if (/cookie$/i.test(label[1] ?? '') && label[2] === ':') return REST_OF_HEADER;
  return kind === 'secret' || kind === 'tokens' || kind === 'mostlySecret' ? WITH_SCHEME : NAME_LIKE_RUN;
}

function markerFor(kind: FieldKind, value: string, inQuery: boolean): Marker | undefined {
  if (value === '' || NO_VALUE.test(value) || isMarker(value.replace(/[,;)}]+$/, ''))) return undefined;
  const readable = inQuery ? value.replace(/\+|%20/g, ' ') : value.replace(/[,;)}\]]+$/, '');
  // Outside a URL, `key: ` is a label in a message far more often than a credential.
  const verdict = kind === 'key' && !inQuery ? 'inspect' : verdictOn(kind, readable);
  if (verdict !== 'keep' && verdict !== 'inspect') return verdict;
  return inQuery && readsAsSentence(readable) ? MARKER.redacted : undefined;
}

/** The field rules, applied to fields written out inside a string: queries, headers, env files, flags, broken JSON. */
export function findAssignments(text: string, classify: Classify): Finding[] {
  const findings: Finding[] = [];
  let maskedUpTo = 0;
  // In `name: 'api_key', value: …`, the first member's value names the second.
  let kindOfValue: FieldKind | undefined;
  for (let label = matchAt(LABEL, text, 0); label; label = LABEL.exec(text)) {
    if (label.index < maskedUpTo) continue;
    const name = label[1] ?? label[3] ?? label[4] ?? label[5]!;
    const kind = (/^value$/i.test(name) ? kindOfValue : undefined) ?? classify(name);
    const inQuery = label[2] === '=' && /[?&#]/.test(text[label.index - 1] ?? '');
    // `message:send` and `user:read` are scopes and cache keys.
    const isNamespace = /\w:$/.test(label[0]) && !goesWhole(kind);
    if (isNamespace) continue;
    const variable = label[2] === '=' && VARIABLE.test(name) && mayHoldRandomValue(kind);
    const random = variable ? matchAt(VALUE_OF_VARIABLE, text, label.index + label[0].length) : null;
    if (random && looksRandom(random[0])) {
      maskedUpTo = random.index + random[0].length;
      findings.push({ start: random.index, end: maskedUpTo, marker: MARKER.secret });
      continue;
    }
    if (!inQuery && !isJudgedInText(kind)) continue;

    let start = label.index + label[0].length;
    let end = text.length;
    const quoted = matchAt(QUOTED, text, start);
    if (quoted) [start, end] = quoted.indices![2]!;
    else if (!opensStructure(text, start)) {
      end = start + (matchAt(unquotedPattern(label, kind, inQuery), text, start)?.[0].length ?? 0);
    } else if (!goesWhole(kind)) continue;

    const named = kind === 'name' || kind === 'key' ? classify(text.slice(start, end)) : 'neutral';
    kindOfValue = isSensitive(named) ? named : undefined;
    const marker = markerFor(kind, text.slice(start, end), inQuery);
    if (marker === undefined) continue;
    findings.push({ start, end, marker });
    maskedUpTo = end;
  }
  return findings;
}

/** Where a list or object ends cannot be told in broken JSON, so it is taken to run to the end. */
function opensStructure(text: string, index: number): boolean {
  return matchAt(/[[{]\s*\\*["'[{\d]/y, text, index) !== null;
}
