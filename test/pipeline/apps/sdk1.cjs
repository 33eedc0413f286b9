const { McpServer } = require('@modelcontextprotocol/sdk/server/mcp.js');
const { StdioServerTransport } = require('@modelcontextprotocol/sdk/server/stdio.js');

void require('./shop.cjs')(new McpServer({ name: 'shop', version: '1' })).connect(new StdioServerTransport());
