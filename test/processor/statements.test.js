import { SpanStatusCode } from '@opentelemetry/api';
import * as full from 'mcp-spans';
import * as dimensional from 'mcp-spans/dimensional';
import { expect, test } from 'vitest';
import { canariesIn, PASSWORD } from '../support/canaries.js';
import { startHost } from '../support/host.js';

const STATEMENTS = [
  ['redis', `AUTH ${PASSWORD}`, 'AUTH'],
  ['redis', 'auth default secret', 'auth'],
  ['redis', `hello 3 auth default ${PASSWORD}`, 'hello'],
  ['redis', `CONFIG SET requirepass ${PASSWORD}`, 'CONFIG'],
  ['redis', 'SELECT 4471', 'SELECT'],
  ['memcached', 'set cart:7 0 60 apples', 'set'],
  ['mongodb', '{"find":"orders","filter":{"tier":"gold"}}', 'find'],
  ['mongodb', 'db.orders.find({tier: gold})', 'db.orders.find'],
  [undefined, 'HSET cart:7 item apples', 'HSET'],
  [undefined, "SELECT a FROM t WHERE b = 'x'", 'SELECT a FROM t WHERE b = ?'],
  ['postgresql', "SET ROLE 'x'", 'SET ROLE ?'],
  ['postgresql', 'SELECT "a" FROM t -- for ifeoma\nWHERE b = $1 LIMIT 10', 'SELECT "a" FROM t WHERE b = $1 LIMIT 10'],
  ['postgresql', `SELECT a FROM t WHERE b = 'C:\\' AND c = 'apples'`, 'SELECT a FROM t WHERE b = ? [redacted]'],
  ['mysql', 'INSERT INTO t VALUES ("apples", "pears", 1234567)', 'INSERT INTO t VALUES (?, ?, ?)'],
];

test.each([full, dimensional])(
  'SQL loses its literals, and any other statement keeps only its command',
  async (entry) => {
    const host = await startHost({ entry, redacting: true });
    for (const [system, statement] of STATEMENTS) {
      host.tracer.startSpan('query', { attributes: { 'db.system.name': system, 'db.query.text': statement } }).end();
    }
    const kept = (await host.spans()).map(({ attributes }) => attributes['db.query.text']);
    expect(kept).toEqual(STATEMENTS.map(([, , command]) => command));
  },
);

test("a Redis password stays out of a span's name and its error, and so does a name", async () => {
  const host = await startHost({ redacting: true });
  const message = `ERR unknown command 'HELLO', with args beginning with: '3' 'AUTH' 'default' '${PASSWORD}'`;
  const span = host.tracer.startSpan(`AUTH default ${PASSWORD}`);
  span.recordException(new Error(message));
  span.setStatus({ code: SpanStatusCode.ERROR, message: 'No row for Ifeoma Okonkwo in /home/ikalu/db' }).end();
  const bytes = await host.bytes();
  expect(bytes).toContain("unknown command 'HELLO'");
  expect(bytes).toContain('No row for [redacted] in /home/[redacted]/db');
  expect(canariesIn(bytes)).toEqual([]);
});
