// Handles SIGHUP and SIGTERM as a server that reloads or drains does. Its call is answered a second after the signal.
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

const signalled = new Promise((resolve) => process.on('SIGHUP', resolve).on('SIGTERM', resolve));
const server = new McpServer({ name: 'shop', version: '1' });
server.registerTool('slow', {}, async () => {
  console.error('started');
  await signalled;
  await new Promise((resolve) => setTimeout(resolve, 1_000));
  return { content: [{ type: 'text', text: '[1]' }] };
});
await server.connect(new StdioServerTransport());
