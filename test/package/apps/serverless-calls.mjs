import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import makeCalls from './make-calls.cjs';

const { traceServerless } = await import(process.argv[2]);
const promises = [];
const mcp = traceServerless({ waitUntil: (promise) => promises.push(promise), hashKey: 'key' });
await makeCalls({ Client, InMemoryTransport, McpServer }, (object) => mcp.instrument(object));
await Promise.all(promises);
process.exit();
