import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

serveStdio(() => {
  const server = new McpServer({ name: 'shop', version: '1.0.0' });
  server.registerTool('get_cart', {}, () => ({ content: [{ type: 'text', text: '{"items":2}' }] }));
  server.registerTool('pay', {}, () => {
    throw new Error('Request failed with status 429: too many requests');
  });
  return server;
});
