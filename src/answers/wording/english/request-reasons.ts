import type { Reason } from '../../../methods/outcome.js';
import type { Wording } from '../phrasebook.js';

/** What the caller asked for cannot be done. These count after the service's. */
export const OF_THE_REQUEST: Wording<Reason> = {
  too_large: [
    'too large|big|long|complex|deep', // The query is too large|big|long|complex|deep
    'too many|much', // Query returned too many|much rows
    'efbig|enametoolong|emsgsize', // write EFBIG|ENAMETOOLONG|EMSGSIZE
    'exceed* ~ max|maximum|size|characters|tokens|bytes', // Invalid: it exceeds the max|maximum|size | Invalid: it exceeds 9 characters|tokens|bytes
    'size|length|token|character|memory limit', // Size|Length|Token|Character|Memory limit reached
    'over|above the ~ limit|maximum', // The attachment is over|above the 25 MB limit|maximum
    'maximum|size|length ~ exceeded', // Invalid: maximum|size|length of the text exceeded
    'longer|larger than', // Cannot create a string longer|larger than that
    'context length|window', // This model's context length|window is 8192
    'the limit is #', // Found 9000 rows; the limit is 1000
    'out-of-memory|cannot-allocate', // JavaScript heap out of memory | Cannot allocate memory
  ],
  conflict: [
    'already exists|in|taken|registered|used|set', // That name already exists|taken|registered|used|set | User is already in the list
    'already member|booked|reserved|assigned|added', // She is already a member | It is already booked|reserved|assigned|added
    'already has|owned|present|defined|following', // He already has one | It is already owned|present|defined|following
    'eexist|exists-already|file-exists', // mkdir EEXIST | It exists already | mkdir: File exists
    'file|directory … exists', // File|Directory '/a' exists
    'duplicate*|conflict*|overlap*|collision', // duplicate key | Merge conflicts | Overlapping ranges | Name collision
    'unique constraint|violation', // UNIQUE constraint failed | UniqueViolation
    'must-be|not unique', // The handle must be unique | The handle is not unique
    'in-use|is-taken|ebusy|resource-busy', // address in use | That name is taken | rename EBUSY | Resource busy
    'is-locked|locked-by|deadlock*', // database is locked | Page locked by Ola | deadlock detected
    'cannot serialize access', // could not serialize access due to an update
    'acquire|obtain ~ lock', // Could not acquire|obtain the state lock
    'another process|user|operation|transaction', // It is used by another process|user|operation|transaction
    'modified|changed since|concurrently|externally', // The file was modified|changed since|concurrently|externally
    'has been modified', // the object has been modified
    'version|e-tag|sha|hash mismatch|not-match', // Version|ETag|Hash mismatch | sha does not match
    'out of date', // Your copy is out of date
    'concurrent update|modification|edit', // Concurrent update|modification|edit detected
    'fast forward', // Update is not a fast forward
    'would be overwritten', // Your local changes would be overwritten
    'conditional check|request failed', // ConditionalCheckFailedException | The conditional request failed
    'foreign key constraint', // delete on table "users" violates foreign key constraint
    'objects depend on', // cannot drop table users because other objects depend on it
    'booked|held|claimed|reserved by', // The room is booked|held|claimed|reserved by someone else
  ],
  invalid_input: [
    'validation error|failed|exception', // Validation error|failed|exception: parent not found
    'failed validation', // body failed validation: parent is not present
    'missing|invalid required? argument|param*|field|input', // Missing|Invalid argument|parameter|field|input: no such id | Missing required field: no such id
    'required argument|parameter|property', // The required argument|parameter|property "room" was not found
    'syntax error', // syntax error at or near "no such"; no such keyword
    'failed to deserialize|bind', // failed to deserialize|bind the input
    'not add-up|balance|met', // The amounts do not add up | The entries do not balance | The minimum is not met
  ],
  bad_state: [
    'already *ed|*ing|paid|sent|done|open|active', // The order has already been shipped|running|paid|sent|done|open|active
    'not yet? initiali*|ready|running|started|connected', // Client is not initialized|ready|running|started|connected | Not yet ready: no such user
    'not configured|enabled|installed|loaded|set-up|established', // It is not configured|enabled|installed|loaded|established | Not set up
    'not open|active|pending|mergeable|published|eligible', // The order is not open|active|pending|mergeable|published|eligible
    'non *ed|pending|active ~ cannot', // Non-delivered|Non-pending|Non-active order cannot be shipped
    'no active|current|running|upstream', // No active|current|running|upstream session
    'no ~ selected|open|loaded|configured|staged', // No workbook is selected|open|loaded|configured|staged
    'is closed|disposed|destroyed|detached|disabled|archived', // It has been closed|disposed|destroyed|detached|disabled|archived
    'is stopped|paused|suspended|inactive|frozen|finalized', // It is stopped|paused|suspended|inactive|frozen|finalized
    'invalid|illegal|wrong|current|modal|bad state', // Invalid|Illegal|Wrong|Current|Modal|Bad state
    'in *? state|status /', // The order is in the shipped state. | It is in a final status
    'in|has|with status *ed|*ing', // The order is in status shipped | It has status pending | Not for orders with status shipped
    'failed precondition', // FAILED_PRECONDITION
    'exceed ~ balance|stock|total', // The amount exceeds the available balance|stock|total
    'only #|… *? available|left', // Only 2 seats are available|left | Only $20/day available
    'current status', // Cannot refund; current status: shipped
    'invalid|cannot *? transition', // Invalid status transition | Cannot transition from done to open
    'target|session|browser closed', // Target|Session|Browser closed
    'must be active|open|running to', // The line must be active|open|running to do that
    'must be *ed before|to', // It must be approved before|to ship
    'must first', // You must first pick a project
    'can-no-longer|too-late|has-passed', // It can no longer be edited | It is too late | The refund window has passed
    'nothing to commit|undo', // Nothing to commit|undo
    'not a git repository', // fatal: not a git repository
    'uncommitted|unstaged|unsaved changes', // You have uncommitted|unstaged|unsaved changes
    'enotempty', // rmdir ENOTEMPTY
    'directory|bucket|folder ~ not empty', // Directory|Folder not empty | The bucket you tried to delete is not empty
    'transaction is aborted', // current transaction is aborted
    'executable not exist', // Executable doesn't exist at /opt/chrome
    'stale element', // stale element reference
    'environment variable ~ not-set|required|missing', // The environment variable KITE_HOME is required|missing | Environment variable not set
    'missing ~ environment variable', // Missing environment variable KITE_HOME
  ],
  not_found: [
    'not|cannot found|located', // File not found | It could not be located
    'enoent|esrch|notfound|nonexistent', // open ENOENT|ESRCH | notfound | A nonexistent page
    'no such', // no such table: users
    'not exist', // relation "invoices" does not exist
    'cannot|failed-to|not find|locate', // Cannot find|locate it | Failed to find it | Did not find it
    'not|cannot resolve to', // Could not resolve to a Repository | Ref did not resolve to an object
    'is deleted|removed', // The page has been deleted|removed
    'no ~ found|exist|match*|named|called|with', // No old wooden board found|exists|matching|named|called | No user with that id
    'not match any', // pathspec 'a' did not match any files
    'no|zero rows|record|result|entry', // sql: no rows|record|result|entry | ZERO_RESULTS
    'there is no', // There is no calendar by that name
    'not present|registered|known|defined-in', // The key is not present|registered|known | That server is not defined in the settings
    'invalid object name', // Invalid object name 'dbo.kites'.
    'unknown tool|resource|prompt|table|column|database', // Unknown tool|resource|prompt|table|column|database: x
    'unknown user|channel|project|model|session|revision', // Unknown user|channel|project|model|session|revision: x
    'unknown symbol|ticker|account|order|message|webhook', // Unknown symbol|ticker|account|order|message|webhook: x
    'bad revision|object', // fatal: bad revision|object 'main~40'
    '^ cannot get|post … .', // Cannot GET|POST /v2/widgets
  ],
  unsupported: [
    'unsupported|unimplemented|enotsup|enosys', // Unsupported|Unimplemented|ENOTSUP|ENOSYS
    'not yet? supported|implemented|support|compatible', // It is not supported|compatible | Not yet implemented | SQLite doesn't support that
    'supported|available|works only', // It is supported|available|works only on Linux
    'only ~ supported|supports|available|works', // It is only supported|available|works there | It only ever supports PNG
    'no longer supported', // That version is no longer supported
    'deprecated|discontinued', // This endpoint has been deprecated|discontinued
    'not available on|in|for ~ plan|tier|platform|version', // It is not available on|in|for the free plan|tier|platform|version
    'feature|api ~ not available', // This feature|API is sadly not available
    'require ~ plan|subscription|license', // This requires a paid plan|subscription|license
    'require ~ or later', // It requires Redis 7.0 or later
    'upgrade your', // Upgrade your account to use this
  ],
  rate_limited: [
    'resource exhausted', // Resource has been exhausted
    'limit reached|exceeded', // Limit reached|exceeded
    'reached ~ limit', // You have reached your search limit
  ],
};
