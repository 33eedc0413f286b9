// The shop of test/support over stdio, untraced. Its arguments are the SDK line and McpServer or Server.
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { highLevelServer, lowLevelServer } from '../../support/servers.js';

const [line, level] = process.argv.slice(2);
const makeServer = () => (level === 'McpServer' ? highLevelServer : lowLevelServer)(Number(line));

if (line === '1') await makeServer().connect(new StdioServerTransport());
else serveStdio(makeServer);
process.stdin.on('end', () => process.exit());
