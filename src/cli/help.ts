import { OUTCOMES } from '../methods/outcome.js';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from '../report/lookup.js';
import { COST_PENALTY, MIN_CALLS_TO_SCORE } from '../report/tools.js';

const SOURCES = `A source is a span folder, an OTLP JSON or JSON-lines file, - for standard input,
or a Jaeger URL such as http://localhost:16686. Several may be given.`;

const COMMON = `  --json              Print JSON
  -h, --help          Print this help

Filters (those marked * may be repeated):
  --since <time>      Calls that started at or after: an age (30m, 12h, 7d) or an
                      ISO time (2026-03-01, 2026-03-01T09:30), UTC unless it has a zone
  --until <time>      Calls that started before
  --tool <name>     * The tool called
  --outcome <name>  * ${OUTCOMES.slice(0, 5).join(', ')},
                      ${OUTCOMES.slice(5).join(', ')}
  --caller <id>     * The key or user that called
  --client <name>   * The MCP client's name
  --server <name>   * The MCP server's name
  --trace-id <id>     The trace that the call belongs to
  --request-id <id>   The id from a request header, or the JSON-RPC id

${SOURCES}`;

const lines = (text: string): string[] => text.split('\n');

export const HELP = {
  main: lines(`Usage: mcp-spans <command> <source> [options]

Commands:
  report <source>     Findings, and the health of each tool
  calls <source>      Calls, newest first
  show <source> <id>  One call, with its scrubbed bodies

${SOURCES}

Run mcp-spans <command> --help for its options, or mcp-spans --version.`),

  report: lines(`Usage: mcp-spans report <source> [options]

Findings, worst first, then figures for each tool and client. A tool with
${MIN_CALLS_TO_SCORE} or more calls gets a health score:

  100 x mean(1 - error rate, first-call success)
      x (1 - ${COST_PENALTY} x share of calls over 2 s) x (1 - ${COST_PENALTY} x share over 10 KB)

Options:
  --html <file>       Also write a self-contained page with charts
  --fail-under <n>    Exit with 1 if any tool's health is under n (0 to 100)
${COMMON}`),

  calls: lines(`Usage: mcp-spans calls <source> [options]

Lists calls, newest first, without their bodies.

Options:
  --limit <n>         Calls a page: ${DEFAULT_PAGE_SIZE} by default, ${MAX_PAGE_SIZE} at most
  --cursor <cursor>   Continue after the page that gave this cursor
${COMMON}`),

  show: lines(`Usage: mcp-spans show <source> <id> [options]

Prints one call with its scrubbed bodies and record ids. The id is a span, trace
or request id. If it names several calls, the newest is shown and the rest listed.

Options:
${COMMON}`),
};
