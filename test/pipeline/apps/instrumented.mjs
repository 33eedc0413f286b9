// A program to be bundled.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { McpInstrumentation } from 'mcp-spans';
import { startTracing } from 'mcp-spans/pipeline';
import addTools from './shop.cjs';

const mcp = new McpInstrumentation();
startTracing({ instrumentations: [mcp] });
void mcp.instrument(addTools(new McpServer({ name: 'shop', version: '1' }))).connect(new StdioServerTransport());
