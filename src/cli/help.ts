import { OUTCOMES, REASONS } from '../methods/outcome.js';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from '../report/lookup.js';
import { COST_PENALTY, MIN_CALLS_TO_SCORE } from '../report/tools.js';
import { HEADERS_VARIABLE } from './options.js';

const SOURCES = `A source is a span folder, a file of OTLP JSON or one saved from Jaeger or Tempo,
- for standard input, or the URL of Jaeger (http://localhost:16686) or Tempo
(http://localhost:3200). Several may be given.`;

const COMMON = `  --json              Print JSON
  --header <header>   "Name: value", sent to Jaeger or Tempo; may be repeated. Keep
                      secrets in ${HEADERS_VARIABLE}, one header a line
  -h, --help          Print this help

Filters (those marked * may be repeated):
  --since <time>      Calls that started at or after: an age (30m, 12h, 7d) or an
                      ISO time (2026-03-01, 2026-03-01T09:30), UTC unless it has a zone
  --until <time>      Calls that started before
  --tool <name>     * The tool called
  --outcome <name>  * ${OUTCOMES.slice(0, 5).join(', ')},
                      ${OUTCOMES.slice(5).join(', ')};
                      or empty; or failed, for any failure, with or without isError
  --reason <name>   * ${REASONS.slice(0, 4).join(', ')},
                      ${REASONS.slice(4, 9).join(', ')},
                      ${REASONS.slice(9).join(', ')}
  --status <code>   * The HTTP status of a refusal, or the one that an error states
  --session <id>    * The MCP session
  --caller <id>     * The key or user that called
  --client <name>   * The MCP client's name
  --server <name>   * The MCP server's name
  --service <name>  * The resource's service.name
  --release <name>  * Its service.version, or else the MCP server's version
  --environment <e> * Its deployment.environment.name
  --trace-id <id>     The trace that the call belongs to
  --request-id <id>   The id from a request header, or the JSON-RPC id

${SOURCES}`;

const lines = (text: string): string[] => text.split('\n');

export const HELP = {
  main: lines(`Usage: mcp-spans <command> [options]

Read spans:
  report <source>        Findings, and the health of each tool
  calls <source>         Calls, newest first
  show <source> <id>     One call, with its scrubbed bodies
  session <source> <id>  One session, as a timeline
  compare <source>       What changed since a time, or between two releases

Record them:
  wrap -- <command>      Trace a stdio MCP server, in any language
  proxy --to <url>       Trace an MCP server on HTTP

${SOURCES}

Run mcp-spans <command> --help for its options, or mcp-spans --version.`),

  report: lines(`Usage: mcp-spans report <source> [options]

Findings, worst first, then figures for each tool and client. A tool with
${MIN_CALLS_TO_SCORE} or more calls gets a health score:

  100 x mean(share that did not fail, share that helped)
      x (1 - ${COST_PENALTY} x share of calls over 2 s) x (1 - ${COST_PENALTY} x share over 10 KB)

The share that helped is first-call success, or the share of all calls that
did not fail, get cancelled or come back empty if that is lower. A tool in an
outage scores no more than the calls of that outage.

Options:
  --html <file>       Also write a self-contained page with charts and sample calls
  --no-bodies         Leave arguments and results out of the page
  --trace-url <url>   Link each call in the page to its trace, as in
                      http://localhost:16686/trace/{trace_id}
  --fail-under <n>    Exit with 1 if any tool's health is under n (0 to 100)
${COMMON}`),

  calls: lines(`Usage: mcp-spans calls <source> [options]

Lists calls, newest first, without their bodies.

Options:
  --retries           Only calls that their server recorded as retries
  --limit <n>         Calls a page: ${DEFAULT_PAGE_SIZE} by default, ${MAX_PAGE_SIZE} at most
  --cursor <cursor>   Continue after the page that gave this cursor
${COMMON}`),

  show: lines(`Usage: mcp-spans show <source> <id> [options]

Prints one call with its scrubbed bodies and record ids. The id is a span, trace
or request id. If it names several calls, the newest is shown and the rest listed.

Options:
${COMMON}`),

  session: lines(`Usage: mcp-spans session <source> <id> [options]

Prints the calls of one session, oldest first, with their scrubbed arguments,
failures, pauses and retries. A trace id serves where there is no session.

Options:
${COMMON}`),

  compare: lines(`Usage: mcp-spans compare <source> (--at <time> | --releases <a>,<b>) [options]

Says what changed for each tool, worst first. It names only changes that chance
does not explain and that are large enough to matter.

Options:
  --at <time>         Compare the calls before this time with the rest
  --releases <a>,<b>  Compare the calls to release a with those to release b
  --fail-on-worse     Exit with 1 if anything got worse
${COMMON}`),
};
