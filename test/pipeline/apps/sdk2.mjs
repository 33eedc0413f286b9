import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import addTools from './shop.cjs';

serveStdio(() => addTools(new McpServer({ name: 'shop', version: '1' })));
