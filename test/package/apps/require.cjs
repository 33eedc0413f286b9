const { Client } = require('@modelcontextprotocol/sdk/client/index.js');
const { InMemoryTransport } = require('@modelcontextprotocol/sdk/inMemory.js');
const { McpServer } = require('@modelcontextprotocol/sdk/server/mcp.js');
const { McpInstrumentation } = require('mcp-spans');
const { startTracing } = require('mcp-spans/pipeline');

startTracing({ instrumentations: [new McpInstrumentation()] });
void require('./make-calls.cjs')({ Client, InMemoryTransport, McpServer });
