import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import addTools from './shop.cjs';

await addTools(new McpServer({ name: 'shop', version: '1' })).connect(new StdioServerTransport());
