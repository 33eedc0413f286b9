import type { Reason } from '../../methods/outcome.js';
import type { Wording } from './phrasebook.js';

/** What a phrase can mean in a result that does not set `isError`. */
export type Sense =
  /** It calls itself an error, whatever follows. */
  | 'error'
  | 'no_error'
  /** A failure if it is all that a short answer says. */
  | 'failure'
  | 'no_failure'
  /** A failure that is worded much as an empty answer is: "No API key", "It cannot be empty". */
  | 'lack'
  /** With one of these two, any plain reason makes a failure, but for a `finding` of a check or a thing done. */
  | 'apology'
  | 'remedy'
  | 'finding'
  /** Nothing was found. */
  | 'none'
  /** May come before `none` on its line. */
  | 'lead_in'
  /** That there is none of these is good, or an acknowledgement; unless it is `bad_news` after all. */
  | 'good_news'
  | 'bad_news'
  /** Beside an empty list, it says that something was done or is under way. */
  | 'done'
  /** A line about the search, which an answer has whether or not it found anything. */
  | 'frame'
  /** From this line on, an empty or failed answer says what to do. */
  | 'advice';

/** All the wording of a language other than English. */
export type Language = Wording<Reason | Sense | 'status'>;
