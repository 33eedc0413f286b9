import type { Wording } from '../phrasebook.js';

/** `status` takes any number from 400 to 599. Other systems' codes could be a `likely_status`, so HTTP must have it. */
export type StatusSign = 'no_status' | 'status' | 'likely_status';

/** The words around a number, which is written `nnn`. */
export const STATUSES: Wording<StatusSign> = {
  no_status: [
    'exit|exited|smtp|ftp|errno ~ :? nnn', // Exit code: 500 | It exited with code 500 | SMTP|FTP|errno error 503
    'nnn ms|s|seconds|bytes|char*|kb|mb', // Error: 500 ms|s|seconds|bytes|characters|KB|MB
    'nnn items|rows|records|tokens|lines|results|files', // Error: 500 items|rows|records|tokens|lines|results|files
  ],
  status: [
    'http #? error|exception? :|,? nnn', // HTTP/1.1 418 | HTTPError: 418 | HttpException(418)
    'status code? of? :|,? nnn', // Failed with status code 418 | status=418 | A status of 418 | Bad status (418)
    'response|server|api code? :|,? nnn', // Response code: 418 | Server|API (418)
  ],
  likely_status: [
    'error|exception|failure|code :|,? nnn', // API error (404) | Exception|Failure|Code: 404
    'failed|responded with nnn', // It failed|responded with 502
    'returned|received nnn', // The weather API returned|received a 502
    'failed ~ :|, nnn /', // Failed to search by category: 400 | Login failed for Jira (401)
    'get|post|put|patch|delete … :? nnn', // GET|POST|PUT|PATCH|DELETE https://example.com/a: 403 Must have access | [GET /v1/rules][502] x
    'found|forbidden|unauthorized|denied|request , nnn', // Not found|forbidden|unauthorized|denied|request (404)
    'limit|exceeded|hit|unavailable|gateway , nnn', // Rate limit|exceeded|hit|unavailable|gateway (429)
    '^ nnn', // 404 page gone
    'nnn :|,? bad|unauthorized|forbidden|not|conflict', // So 400 Bad|Unauthorized|Forbidden | So 404: Not Found | So 409 (Conflict)
    'nnn too|internal|service|gateway|unprocessable', // So 429 Too|Internal|Service|Gateway|Unprocessable
    'nnn client|server|error|response|status', // So 404 Client|Server|error|response|status
  ],
};
