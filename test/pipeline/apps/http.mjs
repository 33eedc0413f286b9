import { createServer } from 'node:http';
import * as express from '@modelcontextprotocol/express';
import * as node from '@modelcontextprotocol/node';
import * as sdk1 from '@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js';
import * as sdk2 from '@modelcontextprotocol/server';
import serveGuarded from './guarded-http.cjs';

serveGuarded({ createServer, sdk1, sdk2, node, express });
