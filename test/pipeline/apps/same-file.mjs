// The SDK is loaded before this code runs, so no load hook sees it.
import { McpServer as McpServer1 } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { McpServer as McpServer2 } from '@modelcontextprotocol/server';
import { McpInstrumentation } from 'mcp-spans';
import { startTracing } from 'mcp-spans/pipeline';
import addTools from './shop.cjs';

startTracing({ instrumentations: [new McpInstrumentation()] });
const McpServer = process.argv[2] === '1' ? McpServer1 : McpServer2;
await addTools(new McpServer({ name: 'shop', version: '1' })).connect(new StdioServerTransport());
