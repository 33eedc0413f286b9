import type { Reason } from '../../methods/outcome.js';
import { lazy } from '../../privacy/lazy.js';
import { LIKELY, POSSIBLE, UNKNOWNS } from './english/faint-reasons.js';
import { FAILURES } from './english/failures.js';
import { NOTHING_FOUND } from './english/nothing-found.js';
import { OF_THE_REQUEST } from './english/request-reasons.js';
import { OF_THE_SERVICE } from './english/service-reasons.js';
import { STATUSES } from './english/statuses.js';
import { MISLEADING, SURE } from './english/sure-reasons.js';
import { CHINESE } from './languages/chinese.js';
import { DUTCH } from './languages/dutch.js';
import { FRENCH } from './languages/french.js';
import { GERMAN } from './languages/german.js';
import { INDONESIAN } from './languages/indonesian.js';
import { ITALIAN } from './languages/italian.js';
import { JAPANESE } from './languages/japanese.js';
import { KOREAN } from './languages/korean.js';
import { POLISH } from './languages/polish.js';
import { PORTUGUESE } from './languages/portuguese.js';
import { RUSSIAN } from './languages/russian.js';
import { SPANISH } from './languages/spanish.js';
import { TURKISH } from './languages/turkish.js';
import { VIETNAMESE } from './languages/vietnamese.js';
import { ENVELOPE_MEMBERS, FAILURE_MEMBERS, VALUES } from './members.js';
import { NameTable } from './names.js';
import { Phrasebook, rowsOf } from './phrasebook.js';
import type { Sense } from './senses.js';
import { VERBS } from './verbs.js';

const OTHER_LANGUAGES = [
  CHINESE,
  DUTCH,
  FRENCH,
  GERMAN,
  INDONESIAN,
  ITALIAN,
  JAPANESE,
  KOREAN,
  POLISH,
  PORTUGUESE,
  RUSSIAN,
  SPANISH,
  TURKISH,
  VIETNAMESE,
];
/** Where a text in one of those names two reasons, the earlier is the more particular. */
const REASONS_BY_RANK: readonly Reason[] = [
  'rate_limited',
  'unauthenticated',
  'timeout',
  'permission_denied',
  'unavailable',
  'too_large',
  'conflict',
  'bad_state',
  'not_found',
  'unsupported',
  'invalid_input',
];

function bookOf<Verdict extends Sense>(...senses: Verdict[]): () => Phrasebook<Verdict> {
  return lazy(() => new Phrasebook(rowsOf([FAILURES, NOTHING_FOUND, ...OTHER_LANGUAGES], senses)));
}

/** Every table of wording. Each is built from its rows when it is first asked. */
export const BOOKS = {
  sureReasons: lazy(() => new Phrasebook(rowsOf([MISLEADING, SURE]))),
  plainReasons: lazy(() => new Phrasebook(rowsOf([OF_THE_SERVICE, OF_THE_REQUEST]))),
  reasonsAbroad: lazy(() => new Phrasebook(rowsOf(OTHER_LANGUAGES, REASONS_BY_RANK))),
  faintReasons: lazy(() => new Phrasebook(rowsOf([LIKELY, POSSIBLE, UNKNOWNS]))),
  statuses: lazy(
    () => new Phrasebook(rowsOf([STATUSES, ...OTHER_LANGUAGES], ['no_status', 'status', 'likely_status'])),
  ),

  openings: bookOf('error', 'lack', 'none', 'failure'),
  exceptions: bookOf('no_error', 'no_failure'),
  leadIns: bookOf('apology', 'lead_in'),
  trouble: bookOf('apology', 'remedy'),
  findings: bookOf('finding'),
  news: bookOf('bad_news', 'good_news'),
  deeds: bookOf('done'),
  frames: bookOf('frame'),
  advice: bookOf('advice'),

  failureMembers: lazy(() => new NameTable(rowsOf([FAILURE_MEMBERS]))),
  envelopeMembers: lazy(() => new NameTable(rowsOf([ENVELOPE_MEMBERS]))),
  values: lazy(() => new NameTable(rowsOf([VALUES]))),
  verbs: lazy(() => new NameTable(rowsOf([VERBS]))),
};
