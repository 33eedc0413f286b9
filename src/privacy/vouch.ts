import { constants } from 'node:os';
import { MARKER } from './markers.js';
import type { Redaction } from './redaction.js';
import { joinSafe, ownText, type Safe } from './safe.js';
import { readsAsSentence } from './sentence.js';

// Whatever a caller chose is exported only in one of these shapes. Anything else is left out, not repaired.

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const SMALL_INTEGER = /^\d{1,8}$/;
const HEX_ID = /^[\da-f]{1,32}$/i;
const LABEL = /^[A-Za-z\d][\w .:/|+()@-]{0,63}$/;
const SNAKE_CASE = /^[a-z]{1,20}\d{0,3}(?:_[a-z\d]{1,20}){0,5}$/;
const UPPER_SNAKE_CASE = /^[A-Z]{1,20}\d{0,3}(?:_(?:[A-Z]{1,20}\d{0,3}|\d{1,3})){1,5}$/;
const SYSTEM_ERROR = new RegExp(`^(?:ENOTFOUND|${Object.keys(constants.errno).join('|')})$`);
const CLASS_NAME = /^[A-Z_$][\w$]{0,63}$/i;
const URI_SCHEME = /^[a-z][a-z\d+-]{0,15}:\/{0,2}/;
const PROTOCOL_VERSIONS: ReadonlySet<string> = new Set(
  '2024-10-07 2024-11-05 2025-03-26 2025-06-18 2025-11-25 2026-07-28'.split(' '),
);

function unchanged(text: unknown, shape: RegExp, rules: Redaction): Safe | undefined {
  const masked = typeof text === 'string' && shape.test(text) ? rules.maskName(text) : undefined;
  return masked === text ? masked : undefined;
}

/** Hex or a UUID. Digits alone could be a phone, card or SSN, so they pass only at a length that none has. */
export function vouchRequestId(id: unknown, rules: Redaction): Safe | undefined {
  if (typeof id !== 'string') return undefined;
  const mayBePersonal = /^\d{9,19}$/.test(id);
  return mayBePersonal ? undefined : (unchanged(id, UUID, rules) ?? unchanged(id, HEX_ID, rules));
}

export function vouchJsonRpcId(id: unknown, rules: Redaction): Safe | undefined {
  if (typeof id !== 'number') return vouchRequestId(id, rules);
  return SMALL_INTEGER.test(String(id)) ? ownText(id) : undefined;
}

/** A client name, caller id or tool name: short, well-formed, not a sentence, and unchanged by the value rules. */
export function vouchLabel(label: unknown, rules: Redaction): Safe | undefined {
  const vouched = unchanged(label, LABEL, rules);
  return vouched === undefined || readsAsSentence(vouched) ? undefined : vouched;
}

export function vouchErrorCode(code: unknown, rules: Redaction): Safe | undefined {
  if (typeof code !== 'string' || code.length > 40) return undefined;
  const shape = [SNAKE_CASE, UPPER_SNAKE_CASE, SYSTEM_ERROR].find((candidate) => candidate.test(code));
  return shape && unchanged(code, shape, rules);
}

/** A word from a list that the caller cannot add to: a vocabulary of ours, or the names in a tool's schema. */
export function vouchListed(word: string, list: ReadonlySet<string>): Safe | undefined {
  return list.has(word) ? (word as Safe) : undefined;
}

export function vouchClassName(name: unknown, rules: Redaction): Safe | undefined {
  return unchanged(name, CLASS_NAME, rules);
}

/** Of a URI that the caller chose, only the scheme. */
export function vouchUriScheme(uri: string, rules: Redaction): Safe {
  const scheme = URI_SCHEME.exec(uri)?.[0] ?? '';
  const masked = rules.maskName(scheme);
  return joinSafe([masked === scheme ? masked : ownText(''), ownText(MARKER.redacted)], '');
}

export function vouchProtocolVersion(version: unknown): Safe | undefined {
  return typeof version === 'string' ? vouchListed(version, PROTOCOL_VERSIONS) : undefined;
}

const TRACE_STATE_MEMBER = /^[a-z\d][a-z\d_*/@-]{0,31}=[\w.:;~+/-]{1,64}$/;

/** The members of a `tracestate` header that are short, well-formed and unchanged by the rules. */
export function vouchTraceState(header: string, rules: Redaction): Safe {
  const members = header.split(',', 32).map((member) => member.trim());
  return joinSafe(
    members.flatMap((member) => unchanged(member, TRACE_STATE_MEMBER, rules) ?? []),
    ',',
  );
}
