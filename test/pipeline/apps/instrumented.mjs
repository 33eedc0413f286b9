// A program to be bundled.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { McpInstrumentation } from 'mcp-spans';
import { startTracing } from 'mcp-spans/pipeline';
import addTools from './shop.cjs';

const mcp = new McpInstrumentation();
startTracing({ instrumentations: [mcp] });
const server = addTools(new McpServer({ name: 'shop', version: '1' }));
if (!process.env.FORGETS) mcp.instrument(server);
void server.connect(new StdioServerTransport());
