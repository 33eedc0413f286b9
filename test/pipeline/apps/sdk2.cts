const { McpServer } = require('@modelcontextprotocol/server');
const { serveStdio } = require('@modelcontextprotocol/server/stdio');

serveStdio(() => require('./shop.cjs')(new McpServer({ name: 'shop', version: '1' })));
