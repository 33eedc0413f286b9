/** `proxy` and `setup` take them too. */
export const WRAP_OPTIONS_HELP = `  --dir <folder>       Keep spans in this folder (MCP_SPANS_DIR)
  --max-mb <n>         Cap the folder, removing the oldest files first (MCP_SPANS_MAX_MB)
  --days <n>           Keep the folder's files this long; 30 by default (MCP_SPANS_DAYS)
  --endpoint <url>     Send spans and metrics by OTLP/HTTP (OTEL_EXPORTER_OTLP_ENDPOINT).
                       With neither, they go to http://localhost:4318
  --service <name>     The service's name (OTEL_SERVICE_NAME); by default, the server's own
  --config <file>      A JSON file of options, such as more to remove (MCP_SPANS_CONFIG)
  --dimensional        Keep no bodies
  --propagate          Put our span's context into each request's _meta.traceparent, so
                       that the server's own spans nest under it. Without it, no byte changes`;

const COMMON = `${WRAP_OPTIONS_HELP}
  -h, --help           Print this help`;

export const RELAY_HELP = {
  wrap: `Usage: mcp-spans wrap [options] -- <command> [arguments]

Runs a stdio MCP server, in any language, and gives each tool call a span.

  mcp-spans wrap --dir ~/mcp-spans -- uvx mcp-server-git

Options:
${COMMON}
`,

  proxy: `Usage: mcp-spans proxy [options] --to <url> --port <n>

Stands before an MCP server on Streamable HTTP or SSE, and gives each tool call a
span. Clients keep the server's path: here, http://127.0.0.1:8001/mcp.

  mcp-spans proxy --dir ~/mcp-spans --to http://127.0.0.1:8000/mcp --port 8001

Options:
  --to <url>           The server. Only its origin is ever connected to, and its query
                       is added to each request
  --port <n>           The port to listen on; 0 picks a free one
  --host <address>     The address to listen on; 127.0.0.1 by default
  --allow-host <name>  A name that clients use for the proxy, beside loopback ones.
                       May be repeated
  --keep-host          Pass Host and Origin as the client sent them
  --drain <seconds>    How long calls in flight get after SIGTERM; 8 by default
${COMMON}
`,
};
