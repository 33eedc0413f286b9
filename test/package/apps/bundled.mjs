import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { McpInstrumentation } from 'mcp-spans';
import { startTracing } from 'mcp-spans/pipeline';
import makeCalls from './make-calls.cjs';

const mcp = new McpInstrumentation();
startTracing({ instrumentations: [mcp] });
void makeCalls({ Client, InMemoryTransport, McpServer }, (object) => mcp.instrument(object));
