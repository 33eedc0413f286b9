import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport, McpServer } from '@modelcontextprotocol/server';
import makeCalls from './make-calls.cjs';

void makeCalls({ Client, InMemoryTransport, McpServer });
