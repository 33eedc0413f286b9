import type { Wording } from '../phrasebook.js';
import type { Sense } from '../senses.js';

/** How a result without `isError` says that it failed. */
export const FAILURES: Wording<Sense> = {
  error: [
    '^ error|exception|err|fatal|panic|failure|failed :', // Error|Exception|Err|fatal|panic|Failure|Failed: a\nb\nc\nd
    '^ error|exception .', // Error!\nIt broke | Exception
    '^ error #|… ,|:', // ERROR 1146 (42S02): no table | Error E11000: boom
    '^ error ,', // Error - boom
    '^ unexpected|unhandled|unknown|internal|caught error|exception', // Unexpected|Unhandled|Unknown|Internal|Caught error|exception
    '^ *? api|http|mcp|tool|server|client error :|,|#', // Kite API error: a\nb\nc\nd | HTTP error 503 | MCP|Tool|Server|Client error (boom)
    '^ database|sql|query|syntax|runtime|execution error :', // Database|SQL|Query|Syntax|Runtime|Execution error: a\nb\nc\nd
    '^ validation|input|connection|network|request error :', // Validation|Input|Connection|Network|Request error: a\nb\nc\nd
    '^ * : error|fatal :', // git: error|fatal: boom
    '^ error|exception *ing|while|when|from', // Error fetching the page | Exception while|when|from saving
    '^ error in ~ :', // Error in search: boom
    '^ *? error|exception occurred|encountered|raised', // An error occurred | An odd exception was encountered|raised
    '^ something went wrong', // Something went wrong
    '^ there was an error|problem|issue *ing|while|with', // There was an error|problem|issue fetching|while|with it
    '^ i|we? encountered an error|problem', // I|We encountered an error\na\nb\nc | Encountered a problem
    '^ failed to', // Failed to send the message.
    '^ *? *? request|call|command|query|operation|execution failed :|with', // API request failed with 500\na\nb\nc | My own call|command|query|operation|execution failed: a\nb\nc\nd
    '^ traceback , most recent', // Traceback (most recent call last):\n  File "a.py"\nKeyError: 'x'
  ],
  no_error: [
    '^ error|failure : none|null|false|no|0 .', // Error|Failure: none|null|false|no|0
    '^ failed : #', // Failed: 2 of 9
    '^ errors|exceptions|failures', // Errors|Exceptions|Failures: a, b
    '^ error handling|logging|reporting|tracking|monitoring', // Error handling|logging|reporting|tracking|monitoring in Go
    '^ *? error|exception raised if|when|by', // An error|exception raised if|when|by hooks fail
    '^ error # means', // Error 404 means that the page was not found.
  ],
  lack: [
    '^ no *? api-key|token|credentials|permission|access', // No API key configured | No valid token|credentials|permission|access
    '^ no *? connection|session found? $', // No connection | No active session. | No session found for that id
    '^ ~ cannot|not be empty', // The title cannot be empty | It must not be empty
    '^ no * *? provided|specified|given|selected|loaded .', // No command provided|specified|given | No Excel workbook is selected|loaded.
  ],
  failure: [
    '^ i|we? cannot *', // Unable to reach the printer | I|We couldn't save it
    '^ you not authorized|allowed|authenticated|logged', // You are not authorized|allowed|authenticated|logged to edit
    '^ you not have permission|access', // You don't have permission|access to view this folder.
    '^ you must|need-to log|login|sign|authenticate|connect', // You must log|login|sign|authenticate in | You need to connect first
    '^ you exceeded|reached ~ limit|quota', // You have exceeded|reached your daily limit|quota
    '^ access|permission ~ denied', // Permission denied | Access to that folder is denied
    '^ unauthorized|forbidden|timeout $', // Unauthorized|Forbidden | Timeout after 30s
    '^ *? rate limited|limit-reached|limit-hit', // Rate limited. | API rate limit reached|hit
    '^ too many requests', // Too many requests
    '^ connection ~ refused|reset|lost $', // Connection refused|reset | The connection to the server was lost
    '^ no such', // No such file
    '^ * : ~ : no such', // cd: kites: No such directory
    '^ not found|connected|logged-in $', // Not found|connected | Not logged in
    '^ authentication|authorization|login required', // Authentication|Authorization|Login required for that tool
    '^ insufficient|not-enough *', // Insufficient funds | Not enough seats
    '^ #? bad request|gateway|credentials $', // Bad request|credentials | 502 Bad Gateway
    '^ #? internal-server-error|service-unavailable', // Internal Server Error | 503 Service Unavailable
    '^ # unauthorized|forbidden|too-many|client-error|server-error', // 401 Unauthorized|Forbidden | 429 Too Many Requests | 404 Client|Server Error for url
    '^ security|policy violation :', // Security|Policy violation: no shell operators
    '^ ~ blocked|denied|rejected by ~ policy|rule', // Request blocked|denied|rejected by content policy|rule
    '^ invalid|unsupported * ~ /', // Invalid date format. Use YYYY-MM-DD. | Unsupported type: heic
    '^ unknown * *? :|…', // Unknown tool: look | Unknown sort order 'up'
    '^ missing required|parameter|argument|api', // Missing required|parameter|argument|API key
    '^ …|either ~ must', // page_size must be at most 100 | Either a name or an id must be given
    '^ ~ must be between|one-of|valid|positive|non|boolean|integer', // The limit must be between|valid|positive|non-zero|boolean|integer | Sort must be one of these
    '^ please provide|specify a|either|at', // Please provide a name | Please specify either|at least one
    '^ please authenticate|login|log-in|sign-in', // Please authenticate|login | Please log|sign in
    '^ please ~ first', // Please connect to a database first.
    '^ * *? *? error : *', // Kite weather lookup error: no city | Lookup error: no city
    '^ ~ encountered|returned an error', // The search encountered|returned an error
    '^ ~ returned|responded-with status|http code? #', // Weather API returned status code 502 | It responded with HTTP 502
    '^ … object has-no|is-not', // 'NoneType' object has no attribute 'get' | 'int' object is not iterable
    '^ only * queries|statements allowed|supported', // Only SELECT queries|statements are allowed|supported
    '^ * : ~ :? ~ :? command-not-found|permission-denied', // bash: kite: command not found | bash: line 1: ./a: Permission denied
    '^ ~ failed|timed-out $', // Search failed: upstream closed | The call timed out after 30 seconds
    '^ ~ * not found|exist $', // Project KITE not found | The page with the long title "Kites" does not exist.
    '^ ~ already exists $', // That board already exists
    '^ ~ is required|invalid|out-of-range $', // A city is required|invalid | Slide 9 is out of range
    '^ ~ is too long|large', // The answer is too long|large (9000 characters)
    '^ … not recognized as', // 'kite' is not recognized as a command
    '^ ~ not yet? supported|implemented|configured|initialized $', // That is not supported|configured|initialized | Export is not yet implemented
    '^ ~ not authenticated|authorized|permitted $', // The user is not authenticated|authorized|permitted.
    '^ ~ operation|command|access ~ not allowed', // This operation|command|access here is not allowed
    '^ ~ is not in *? *? status|state .', // The order is not in a pending status|state.
    '^ ~ is not a valid', // 'next week' is not a valid date.
    '^ ~ cannot be *ed|found $', // The order could not be cancelled|found.
    '^ ~ temporarily unavailable', // The service is temporarily unavailable
    '^ ~ integration|feature|tool|api disabled|not-enabled|not-available $', // The export integration|feature is disabled. | This tool|API is not enabled|available
    '^ ~ exceeds ~ maximum|limit|allowed', // The file exceeds the size maximum|limit|allowed
    '^ ~ is outside allowed', // That path is outside the allowed folders
    '^ ~ token|session|key|credentials expired', // Your token|session|key|credentials has expired.
    '^ ~ quota|limit exceeded', // Daily quota|limit exceeded
    '^ ~ variable|key|token|credentials not-set|missing|not-provided $', // KITE_HOME environment variable is not set | The API key|token is missing | Credentials were not provided
  ],
  no_failure: [
    '^ last|latest|previous|if', // Last|Latest|Previous error: timeout | If an upload failed, retry
    '^ no ~ failed|required', // No upload failed. | No signature is required.
    ', but', // The answer is not found in the text, but chapter 3 comes close.
    'if|when ~ not-found|not-exist|cannot-be|is-invalid', // It returns null if the entry does not exist | It is null if the key is not found | It throws if it is invalid | It is null when that cannot be found.
    '* that|which not', // It skips files that|which do not exist
    'test|build|job|check|pipeline|run|workflow|status *? failed', // The test|job|check|pipeline|run|workflow|status failed | Build main failed after 3 minutes
    '# *? failed', // 3 failed | 3 uploads failed
    'failed|error|timeout|entries : #', // Uploads failed: 2 | Standard error: 0.31 | Timeout: 30s | Invalid entries: 0
    'error : none', // Sync error: none
    '^ a * is required for', // A visa is required for stays over 90 days.
    '^ cannot wait', // Can't wait to see you
    ', ~ added|created|saved|using|overwritten|skipp*', // Style 'x' not found, paragraph added|created|saved|using|overwritten|skipped
  ],
  apology: [
    '^ i-m|i? sorry ,|.', // I'm sorry, I couldn't save it. | I am sorry. Nothing found | Sorry, that city is closed.
    '^ unfortunately|oops|warning ,|:', // Unfortunately|Oops, no flights match. | Warning: could not save it
  ],
  remedy: [
    '.|, please|try|make', // The window has been closed. Please|Try open it again. | It is closed, make sure it runs
    '. call|run|use', // The browser is not running. Call|Run|Use launch first.
  ],
  finding: [
    'test|build|job|check|pipeline', // ❌ The test|build|job|check|pipeline is closed
    '^ if|when', // If|When it is closed, try the next one
    'success*|created|saved|sent|but|instead', // ❌ It is closed, success|created|saved|sent|but|instead
  ],
};
