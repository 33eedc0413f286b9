import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import makeCalls from './make-calls.cjs';

void makeCalls({ Client, InMemoryTransport, McpServer });
