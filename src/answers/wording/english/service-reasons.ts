import type { Reason } from '../../../methods/outcome.js';
import type { Wording } from '../phrasebook.js';

/** Trouble that is not the caller's doing. Where a text names two reasons, the earlier one is the more particular. */
export const OF_THE_SERVICE: Wording<Reason> = {
  bug: [
    'is not defined /', // cartTotal is not defined
    'cannot find module', // Cannot find module 'left-pad'
    'json at position', // Unexpected token h in JSON at position 0
    'end of json', // Unexpected end of JSON input
    'unexpected token … ,', // Unexpected token '<', "<!DOCTYPE "... is not valid JSON
  ],
  timeout: [
    'timeout|timed-out|time-out|etimedout', // timeout of 5000ms exceeded | Read timed|time out | connect ETIMEDOUT
    'deadline ~ exceeded|elapsed|expired', // Context deadline exceeded|expired | The deadline for this has elapsed
    'took|taking too-long|longer', // It took too long | It is taking longer than expected
    'not|no ~ within|after|in # ms|s|seconds|minutes', // It did not finish within|after|in 120 ms|s|seconds|minutes | No reply after 15s
    'not ~ in time', // The editor did not answer in time
    'gave up waiting', // Gave up waiting for the page
    'execution time', // maximum statement execution time exceeded
    'killed|aborted|terminated after # s|seconds', // Killed|Aborted|Terminated after 30 s|seconds
    'time limit', // Time limit exceeded
  ],
  unavailable: [
    // The network
    'econn*|enotfound|eai-again|epipe', // connect ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EPIPE
    'ehostunreach|enetunreach|eproto', // connect EHOSTUNREACH|ENETUNREACH|EPROTO
    'broken-pipe|socket-hang-up', // Broken pipe | socket hang up
    'connection ~ refused|reset|closed|terminated', // Connection refused|reset|terminated | The connection to the server was closed
    'connection ~ lost|failed|aborted|dropped', // Connection lost|aborted|dropped | All connection attempts failed
    'connect|connection|network error|issue|failure', // upstream connect error | A connection issue | Network failure
    'transport|proxy|dns|ssl|tls error', // Transport|Proxy|DNS|SSL|TLS error
    'cannot|failed-to connect|reach|establish', // Cannot connect|reach|establish | Failed to connect
    'cannot resolve|translate host*', // Could not resolve host: x | could not translate host name "db"
    'lost|no|terminating|closed connection', // Lost|No|Terminating connection to the server | The peer closed connection
    'no-such|unknown|route-to host', // no such host | UnknownHostException | No route to host
    'name or-service|resolution|not-resolved', // Name or service not known | failure in name resolution | ERR_NAME_NOT_RESOLVED
    'getaddrinfo|nodename', // getaddrinfo failed | nodename nor servname provided
    'unreachable|not-reachable', // Network is unreachable | The host is not reachable
    '/ fetch failed', // Failed to get the transcript: fetch failed
    'dial tcp', // dial tcp: lookup failed
    'error sending request', // error sending request for url
    'server|remote|internet|browser disconnected', // Server|Remote|Internet disconnected | Browser is disconnected
    'other side closed', // other side closed
    'empty reply|response from', // Empty reply|response from server
    'certificate verify|signed|expired', // certificate verify failed | certificate signed by unknown authority | certificate has expired
    'self-signed|handshake', // self-signed certificate | TLS handshake failed
    // The service
    'service|server|temporarily|database unavailable|not-available', // Service|Server|Temporarily unavailable, retry in 5 | The database is not available
    'bad gateway', // Bad gateway
    'overloaded|outage|maintenance', // The model is overloaded | A known outage | Down for maintenance
    'server|service|system too? busy', // Server|Service busy | The system is too busy
    'is down', // The service is down
    'is shutting-down|starting-up|restarting', // It is shutting down | the database system is starting up | It is restarting
    'gone away', // MySQL server has gone away
    'no healthy|reachable|leader', // no healthy upstream | no reachable servers | There is no leader for this partition
    'server selection', // MongoServerSelectionError
    'too many connections|clients|open-files', // Too many connections|clients | too many open files
    'pool exhausted', // The pool is exhausted
    'circuit breaker', // The circuit breaker is open
    'no-space-left|enospc|emfile', // No space left on device | write ENOSPC|EMFILE
    'disk full', // The disk is full
    'failed-to|cannot launch', // Failed to launch the browser: no sandbox is not supported | Could not launch it
  ],
  permission_denied: [
    'eacces|eperm|erofs', // open EACCES|EPERM|EROFS
    'denied|forbidden|prohibited|disallowed', // Access denied|forbidden|prohibited|disallowed
    'not authorized|authorised|permitted|allowed', // You are not authorized|authorised|permitted|allowed to do that
    'not accessible|granted|shared-with', // Resource not accessible by integration | Scope not granted | It is not shared with you
    'insufficient|missing|no|lack *? permission|privilege|scope', // Insufficient privileges | missing_scope | No|Lacks write permission
    'not have ~ permission|access|rights|privilege', // You do not have the needed permission|access|rights|privileges
    'require|need|must-have ~ permission|privilege|scope|rights', // It requires|needs the admin permission|privilege|scope | Must have admin rights
    'permission|scope|privilege required|error', // Permission|Scope|Privileges required|error
    'no access', // No access to this folder
    'authorization failed', // Authorization failed
    'unauthorized access|operation', // Unauthorized access|operation
    'read-only|readonly', // cannot execute INSERT in a read-only transaction | attempt to write a readonly database
    'outside|escapes ~ allowed|workspace|sandbox|root', // Path is outside the allowed|workspace|sandbox|root folder | It escapes the sandbox
    'outside|escapes ~ project|repository|directory', // Path is outside|escapes the project|repository|directory
    'not within|in|on ~ allow*', // The path is not within|in the list of allowed folders | It is not on the allow list
    'allowlist*|whitelist*|blocklist*|blacklist*', // Host is off the allowlist|whitelist | Host is blocklisted|blacklisted
    'path|directory traversal', // Path|Directory traversal detected
    'is blocked|restricted|banned|protected|private', // That account is blocked|restricted|banned|protected|private
    'blocked|rejected by|for security|rule', // Blocked by rule | Rejected for security reasons
    'guardrail|safety-filter|content-filter', // Stopped by a guardrail | Flagged by the safety|content filter
    'security|policy violation', // Security|Policy violation: no shell operators
    'by|against|violates|under *? *? policy', // Rejected by the default security policy | That is against|violates company policy | Refused under our policy
    'policy ~ forbids|prohibits|not-allow|not-permit', // Policy forbids|prohibits it | The policy here does not allow|permit it
    'row-level security', // new row breaks row-level security
    'robots txt', // The site's robots.txt specifies that this page may not be fetched
    'refusing to', // Refusing to run that command
    'require|need ~ approval|authorization', // Refunds over 500 require|need a manager approval|authorization
    'cannot ~ your own', // Can not approve your own pull request
    'only ~ allowed|permitted', // Only SELECT queries are allowed|permitted
    'reserved-for|restricted-to|restricted-action', // That is reserved for owners | Edits restricted to owners | A restricted action
    'protected branch', // Protected branch update failed
    'not in channel', // not_in_channel
    'not member|collaborator|owner|admin*', // You are not a member|collaborator | You are not the owner|administrator
    'only ~ admin*|owner|author|organizer can', // Only workspace admins|owners|authors|organizers can invite people
    'must be owner|admin*|superuser|root', // must be owner|admin|superuser|root of table orders
  ],
  unauthenticated: [
    'unauthorized|unauthorised', // Unauthorized|Unauthorised
    'session expired', // Your session has expired.
  ],
};
