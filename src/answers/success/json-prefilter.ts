import { lazy } from '../../privacy/lazy.js';
import { BOOKS } from '../wording/books.js';

/** Longer JSON is not empty, and is an error only if it says so plainly. */
export const LONGEST_PARSED = 4_096;
const LONGEST_ERROR = 16_384;
/** A failure says so near its start or its end. */
const EDGE = 200;
/** JSON that has only its wording to show for a failure, or for finding nothing, has little else in it. */
const LONGEST_REMARK = 400;

/** An error may have its code for an id. */
const OPENS_A_RECORD = /^\s*\{\s*"(?:id|uuid|number)":(?! ?"[a-z_]+",\s*"message")/;
/** A result's blocks, or the one envelope of a tool that must return a list. */
const LIST_OF_ANSWERS = /^\s*\[\s*\{\s*["'](?:type["']: ?["']text|results["']: ?\[\])/;
const LIST_OF_RECORDS = /\[(?=\s*\{)(?<="(\w{1,64})": ?\[)/;
const MEMBER_START = '[{,]\\s{0,16}';
const AFTER_NAME = `["']: ?`;

const signs = lazy(() => {
  const [failure, envelope, values] = [BOOKS.failureMembers(), BOOKS.envelopeMembers(), BOOKS.values()];
  const anyOf = (start: string, ...members: [name: string, value: string][]): RegExp =>
    new RegExp(`${start}["'](?:${members.map((member) => member.join(AFTER_NAME)).join('|')})`, 'i');
  return {
    plain: anyOf(
      MEMBER_START,
      [failure.sourceFor('verdict'), 'false'],
      [failure.sourceFor('flag', 'error', 'errors', 'errorCode', 'exitCode'), '(?!null|none[,}]|false|\\[\\]|0)\\S'],
      [failure.sourceFor('status', 'outcome', 'code'), `["']?(?:[45]\\d\\d\\b|${values.sourceFor('failed')}["'])`],
    ),
    wrapper: anyOf('^\\s*\\{\\s*', [
      envelope.sourceFor('holder', 'results'),
      `(?:["']|null|none|\\[\\s*\\{\\s*["']type)`,
    ]),
    remark: anyOf(
      MEMBER_START,
      [failure.sourceFor('message'), `["'[]`],
      [envelope.sourceFor('remark', 'holder'), `["']`],
      ['status', `["']${values.sourceFor('none')}`],
    ),
    // Few values are such, so the name is read only then, backwards.
    none: new RegExp(
      `: ?(?:(?:0|false)\\b(?<=["']${envelope.sourceFor('count', 'resultCount')}${AFTER_NAME}\\w+)|null[\\s}]+$)`,
      'i',
    ),
  };
});

/** An empty list says nothing where a list of records stands beside it, unless those only describe the search. */
function mayBeEnvelope(json: string): boolean {
  if (!json.includes('[]') && !json.includes('[ ]')) return false;
  const name = LIST_OF_RECORDS.exec(json)?.[1];
  return name === undefined || BOOKS.envelopeMembers().find(name) === 'about';
}

/** Most JSON can be neither empty nor a failure, and is not parsed. The signs are made from the tables of members. */
export function isWorthParsing(json: string): boolean {
  if (json.length > LONGEST_ERROR) return false;
  const { plain, wrapper, remark, none } = signs();
  if (json.startsWith('[')) return plain.test(json.slice(0, EDGE)) || LIST_OF_ANSWERS.test(json);
  if (plain.test(json.length > LONGEST_REMARK ? json.slice(0, EDGE) + json.slice(-EDGE) : json)) return true;
  if (json.length > LONGEST_PARSED || OPENS_A_RECORD.test(json)) return false;
  if (mayBeEnvelope(json) || wrapper.test(json)) return true;
  return json.length <= LONGEST_REMARK && (json.includes('{}') || remark.test(json) || none.test(json));
}
