import type { Reason } from '../../../methods/outcome.js';
import type { Wording } from '../phrasebook.js';

/** These only lean towards a reason, so they count when nothing plainer is said. */
export const LIKELY: Wording<Reason> = {
  rate_limited: [
    'retry|try-again|wait after|in|for #', // Retry|Wait after|for 30 seconds | Try again in 9 minutes
    'payment required', // Payment Required
  ],
  unavailable: [
    'server|internal error', // A server error | INTERNAL_ERROR
    'unavailable|offline', // The printer is unavailable|offline
    'unexpected eof', // unexpected EOF
    'net : : err', // page.goto: net::ERR_EMPTY_RESPONSE
    'not-respond*|no-response', // The editor is not responding | No response
  ],
  // A rule for a value, whatever condition comes with it.
  invalid_input: [
    'must be a|one-of|between', // It must be a folder in batch mode | It must be one of these in batch mode | It must be between 1 and 5 in batch mode
  ],
  bad_state: [
    'cannot * the only|last', // Cannot delete the only|last sheet
    'first /', // Call connect first.
    'before *ing', // You must pick a project before listing its tasks
    'is still|waiting|pending|busy', // The invoice is still|waiting|pending|busy
    'in-progress|ongoing', // An import is in progress | There is an ongoing import
    'is not set', // The project is not set
    'not ~ yet|done|finished', // It has not been built yet | Not all steps are done|finished
    'has exited|expired|ended|crashed', // The process has exited|expired|ended|crashed
    'not visible|clickable', // Element is not visible|clickable
    'only after', // An order can be refunded only after delivery.
    'cannot|can-only ~ while|when|once|until|unless', // You cannot edit it while|when|once|until|unless it runs | You can only edit it once saved
    'in * mode', // Invalid operation: the editor is in preview mode
    'cannot * on? a *ed|draft|paid', // Cannot cancel a shipped|draft|paid order | Cannot operate on a closed database.
    'cannot delete|cancel|modify|update *ed', // Cannot delete|cancel|modify|update completed orders
    'cannot be modified|changed|cancel*|refunded', // Saver fares cannot be modified|changed|cancelled|refunded
    'only * *? can be *ed', // Only draft invoices can be edited
    'non refundable', // The fare is non-refundable
    // A stock or a balance that falls short.
    'insufficient|not-enough', // Insufficient gift card balance | not enough seats on that flight
    'out-of-stock|sold-out|fully-booked', // It is out of stock | It is sold out | We are fully booked
    'not|no-longer available', // That flight is not available on that day | The slot is no longer available
  ],
};

/** The least sure, as a word such as "must" or "missing" can be part of any message. */
export const POSSIBLE: Wording<Reason> = {
  unsupported: [
    'not possible', // That is not possible here
    'cannot read|write|open binary|image', // Cannot read|write|open binary|image files
  ],
  invalid_input: [
    'invalid|malformed|illegal|incorrect|unprocessable', // Invalid|Malformed|Illegal|Incorrect|Unprocessable date
    'not valid|recogni*|one-of', // Not a valid date | Colour not recognised | 'x' is not one of ['a']
    'bad request|value|argument|format', // Bad request|value|argument|format
    'must|should|require|required|mandatory', // It must|should be even | It requires a date | A date is required|mandatory
    'missing|expect*|need', // The date is missing|expected | It expects|needs a date
    'has to be', // The date has to be a Monday
    'cannot be null|blank|negative|zero|used|same', // The amount cannot be null|blank|negative|zero|used|same
    'cannot be combined|set', // These cannot be combined|set
    'cannot|failed-to|error pars*|convert|decode|unmarshal|cast', // Cannot convert|decode|unmarshal|cast it | Failed to parse it | Error parsing it
    'cannot calculate|compute|query', // Cannot calculate|compute|query that
    'pars*|value|decode|format|argument error', // Parse|Value|Decode|Format|Argument error
    'unterminated|unbalanced|unclosed|unrecogni*', // Unterminated|Unbalanced|Unclosed|Unrecognized quote
    'valid|allowed values|options', // Valid|Allowed values|options: a, b
    'unexpected token|character|argument|field|end', // Unexpected token|character|argument|field|end
    'out of range|bounds', // Slide 9 is out of range|bounds
    'wrong type|kind|number|format', // Wrong type|kind|number|format of value
    'not match|belong|accept|equal', // The total does not match|belong|accept|equal
    'mismatch*|ambiguous|incompatible', // Type mismatch | column "id" is ambiguous|incompatible
    'too short|small|few|low|high', // The value is too short|small|few|low|high
    'is empty', // Query is empty
    '^ empty', // Empty command
    'in the past|future', // That date is in the past|future
    'einval|eisdir|enotdir', // read EINVAL|EISDIR|ENOTDIR
    'is|not a directory', // Is|Not a directory
    'is not a|of-type', // 'x' is not a colour | 7 is not of type 'string'
    'cannot specify|use|contain|have', // You cannot specify|use|contain|have both
    'not-both|mutually-exclusive', // Give a name or an id, not both | They are mutually exclusive
    'is less|greater|after|before|later|earlier', // The end is less|greater|after|before|later|earlier than the start
    'at least|most', // Give at least|most two
    'provide|specify a|either', // Please provide a name | Specify either one
    'no|not ~ provided|specified|given', // No search terms provided|given | Type not specified
    'only|exactly one', // Give only|exactly one
    'violates|constraint-failed', // null in column "a" violates not-null constraint | CHECK constraint failed
    'strict mode violation', // strict mode violation: locator resolved to 2 elements
    'multiple|# matches|occurrences', // Found multiple matches | Found 3 occurrences of the text
    'appears # times', // That text appears 3 times
    'by zero', // division by zero
  ],
  too_large: [
    'exceed*', // The text exceeds what fits
    'more than #', // There are more than 100 rows
    'maximum of|is #', // The maximum is 100 | A maximum of 100
  ],
  not_found: [
    'has-no|not-contain-a', // The workbook has no sheet "Q3" | It does not contain a picture
    'is not in the|this|your', // Worksheet Q3 isn't in the|this|your workbook
    'not in *? cart|list', // Kite not in cart | Kite not in saved list
    'no *? data|available', // No price data for that ticker | No available route
  ],
  unauthenticated: [
    'authenticat*', // Trouble with authentication
    'check|verify your api-key|credentials|token', // Check your API key | Verify your credentials|token
  ],
  unavailable: [
    'try again later', // Please try again later
    'check your internet|network|connection', // Check your internet|network|connection
    'sure|ensure ~ is running', // Make sure that Blender is running | Ensure it is running
  ],
};

/** Whatever else is unknown, the caller named it. */
export const UNKNOWNS: Wording<Reason | 'no_reason'> = {
  no_reason: [
    'unknown *? error|exception|reason', // An unknown error|exception|reason | Unknown API error
  ],
  invalid_input: [
    'unknown|undefined *', // Unknown|Undefined sort order
  ],
};
