import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { withFlags } from '../../dist/cli/relay/variables.js';
import { startReceiver, until } from '../support/receiver.js';
import { app, callOf, lineOf, replyOf, start, startWrap, summaryOf } from '../relay/commands.js';

const folder = mkdtempSync(join(tmpdir(), 'mcp-spans-wrap-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

function file(name, content, mode = 0o644) {
  writeFileSync(join(folder, name), content);
  chmodSync(join(folder, name), mode);
  return join(folder, name);
}

const shell = (script) => ['sh', '-c', script];
const threadsThatRun = (code) => ({ env: { THREAD_CODE: code }, nodeFlags: ['--require', app('broken-threads.cjs')] });
const firstLine = async (wrap) => (await until(() => /.*\n/.exec(wrap.stdout())))[0].trim();

/** A process that nobody has waited for yet is dead all the same. */
function isAlive(pid) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', pid]).includes('Z');
  } catch {
    return false;
  }
}

describe.concurrent('wrap', () => {
  test('stops a server that ignores the end of its input, but not while it owes any reply, even with no tracing', async () => {
    const reply = lineOf({ id: 1, result: {} });
    const server = shell(`cat >/dev/null; sleep 6; printf '${reply}'; exec sleep 60`);
    const wrap = await startWrap(server, [], threadsThatRun('throw 1'));
    wrap.child.stdin.end(lineOf({ id: 1, method: 'resources/read' }));
    expect([await wrap.ended, wrap.stdout().toString()]).toEqual(['SIGTERM', reply]);
    expect(wrap.stderr()).toContain('the server has been idle for 5 s since its input ended');
  });

  test('stops a server that owes a reply to a client which has gone, even if it ignores SIGTERM', async () => {
    const wrap = await startWrap(shell(`trap '' TERM; read line; echo up; exec sleep 60`));
    wrap.child.stdin.end(lineOf(callOf(1, 'slow')));
    await firstLine(wrap);
    wrap.child.stdout.destroy();
    expect(await wrap.ended).toBe('SIGKILL');
    expect(wrap.stderr()).toContain('since its client left');
    expect((await wrap.calls()).map(summaryOf)).toEqual(['(unknown) connection_closed']);
  });

  test("has its server's stderr, arguments and exit code, and gives a span to the call that it died in", async () => {
    const script = 'read line; echo "$1|$KEPT|$OTEL_EXPORTER_OTLP_ENDPOINT" >&2; exit 3';
    const wrap = await startWrap([...shell(script), 'sh', '--dir "a b" $HOME'], [], { env: { KEPT: 'yes' } });
    wrap.child.stdin.write(lineOf(callOf(1, 'fatal')));
    expect(await wrap.ended).toBe(3);
    expect(wrap.stderr()).toBe('--dir "a b" $HOME|yes|\n');
    expect((await wrap.calls()).map(summaryOf)).toEqual(['(unknown) connection_closed']);
  });

  test.each(['KILL', 'PIPE'])('dies of SIG%s if its server does', async (signal) => {
    expect(await (await startWrap(shell(`kill -${signal} $$`))).ended).toBe(`SIG${signal}`);
  });

  test('leaves a signal to the server, and passes on its last words', async () => {
    const wrap = await startWrap(shell(`trap 'echo bye; exit 7' INT; echo up; read line`));
    await firstLine(wrap);
    wrap.child.kill('SIGINT');
    expect(await wrap.ended).toBe(7);
    expect(wrap.stdout().toString()).toBe('up\nbye\n');
  });

  test.each(['SIGTERM', 'SIGKILL'])(
    'leaves no orphan behind a launcher after %s, even one that ignores SIGTERM',
    async (signal) => {
      const wrap = await startWrap(shell(`sh -c 'trap "" TERM; echo $$; exec sleep 60'; exit`));
      const pid = await firstLine(wrap);
      expect(isAlive(pid)).toBe(true);
      wrap.child.kill(signal);
      expect(await wrap.ended).toBe(signal);
      await until(() => !isAlive(pid));
      expect(wrap.stderr().includes('wrap was killed')).toBe(signal === 'SIGKILL');
    },
  );

  test('does not outlive its server for a daemon that holds the output', async () => {
    const daemon = `const { pid } = child_process.spawn('sleep', ['60'], { detached: true, stdio: ['ignore', 1, 'ignore'] });`;
    const wrap = await startWrap([process.execPath, '-e', `${daemon} fs.writeSync(1, pid + '\\n'); process.exit(4)`]);
    const pid = await firstLine(wrap);
    expect(await wrap.ended).toBe(4);
    expect(process.kill(Number(pid))).toBe(true);
  });

  test('keeps all that a server wrote before it ended, for a client that reads late', async () => {
    const wrap = await startWrap(shell('read line; head -c 300000 /dev/zero'), [], { isRead: false });
    wrap.child.stdout.on('readable', () => {});
    wrap.child.stdin.write(lineOf(callOf(1, 'last')));
    await wrap.calls(1);
    let bytes = 0;
    wrap.child.stdout.removeAllListeners('readable').on('data', (chunk) => (bytes += chunk.length));
    expect(await wrap.ended).toBe(0);
    expect(bytes).toBe(300_000);
  });

  test('lets a server find that its client has stopped reading', async () => {
    const wrap = await startWrap(shell('while echo more; do :; done 2>/dev/null; kill -PIPE $$'));
    await firstLine(wrap);
    wrap.child.stdout.destroy();
    expect(await wrap.ended).toBe('SIGPIPE');
    expect(wrap.stderr()).toBe('');
  });

  test('runs a .cmd launcher through the command interpreter on Windows', async () => {
    file('npx.cmd', '');
    const env = { PATH: folder, PATHEXT: '.cmd', comspec: file('cmd.exe', '#!/bin/sh\necho "$@"\n', 0o755) };
    const wrap = await startWrap(['npx', '-y', 'a&b'], [], { env, nodeFlags: ['--require', app('as-windows.cjs')] });
    expect(await wrap.ended).toBe(0);
    expect(wrap.stdout().toString()).toContain(`/c ""${join(folder, 'npx.cmd')}" "-y" "a&b""`);
  });

  test.each([
    ['no-such-server', 127, 'command not found: no-such-server. Give its full path, or set PATH.'],
    [file('not-runnable', ''), 126, `cannot run ${join(folder, 'not-runnable')} (EACCES).`],
  ])('says in one line why it cannot start a command: %#', async (command, code, line) => {
    const wrap = await startWrap([command]);
    expect([await wrap.ended, wrap.stderr()]).toEqual([code, `mcp-spans: ${line}\n`]);
  });

  test('passes calls on when tracing has failed, and says so', async () => {
    const wrap = await startWrap(['cat'], [], threadsThatRun('throw new RangeError("quoted data")'));
    await until(() => wrap.stderr());
    wrap.child.stdin.end(lineOf(callOf(1, 'echo')));
    expect(await wrap.ended).toBe(0);
    expect(wrap.stdout().toString()).toBe(lineOf(callOf(1, 'echo')));
    expect(wrap.stderr()).toBe('mcp-spans: tracing has stopped (RangeError); calls still pass, with no spans\n');
  });
});

describe.concurrent('the options', () => {
  const initialize = { jsonrpc: '2.0', id: 0, method: 'initialize', params: { clientInfo: { name: 'desk' } } };
  const initialized = {
    jsonrpc: '2.0',
    id: 0,
    result: { protocolVersion: '2025-11-25', serverInfo: { name: 'notes' } },
  };
  const session = [initialize, initialized, callOf(1, 'add', { shelf: 'b4', count: 2 }), replyOf(1)]
    .map(lineOf)
    .join('');

  test('name a folder and a configuration file, and the service is named after the server', async () => {
    const config = file(
      'config.json',
      '\uFEFF{\r\n"redact": {"fields": ["shelf"]}, "callerFrom": "header:x-team"\r\n}\r\n',
    );
    const wrap = await startWrap(['cat'], ['--dir', join(folder, 'spans'), '--config', config]);
    wrap.child.stdin.end(session);
    await wrap.ended;
    const [{ resource, attributes, spanId }] = await wrap.calls();
    expect(resource['service.name']).toBe('notes');
    expect(wrap.stderr()).toContain('callerFrom is not used');
    expect(attributes).toMatchObject({
      'gen_ai.tool.call.arguments': '{"shelf":"[redacted]","count":2}',
      'mcp_spans.client.name': 'desk',
      'network.transport': 'pipe',
    });
    expect(wrap.receiver.metrics.map(({ name }) => name)).toContain('mcp.server.operation.duration');
    const stored = readdirSync(join(folder, 'spans')).map((name) => readFileSync(join(folder, 'spans', name)));
    expect(stored.join()).toContain(spanId);
  });

  test.each([
    [[], true],
    [['--dimensional'], false],
  ])('%j win over the variables, and decide whether the code for bodies is loaded', async (flags, isLoaded) => {
    // V8 lists there the scripts that each thread has run.
    const scripts = join(folder, `scripts-${isLoaded}`);
    const env = { OTEL_SERVICE_NAME: 'variable', NODE_V8_COVERAGE: scripts };
    const wrap = await startWrap(['cat'], ['--service', 'flag', ...flags], { env });
    wrap.child.stdin.end(session);
    await wrap.ended;
    expect((await wrap.calls())[0].resource['service.name']).toBe('flag');
    const loaded = readdirSync(scripts)
      .map((name) => readFileSync(join(scripts, name)))
      .join();
    expect(loaded).toContain('"openPipeline"');
    for (const name of ['captureBodies', 'BodyWriter']) expect(loaded.includes(`"${name}"`)).toBe(isLoaded);
  });

  test("send spans to --endpoint, without the server's own key, whatever the server's variables say", async () => {
    const other = await startReceiver();
    const env = {
      OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${other.url}/v1/traces`,
      OTEL_EXPORTER_OTLP_HEADERS: 'x-team=theirs',
      OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
      OTEL_TRACES_EXPORTER: 'console',
      OTEL_SDK_DISABLED: 'true',
    };
    const wrap = await startWrap(shell('echo $OTEL_EXPORTER_OTLP_HEADERS >&2; exec cat'), [], { env });
    wrap.child.stdin.end(session);
    await wrap.ended;
    await other.close();
    expect([(await wrap.calls()).length, other.attempts]).toEqual([1, 0]);
    expect(wrap.receiver.requests.filter(({ headers }) => headers['x-team'])).toEqual([]);
    expect(wrap.stderr()).toBe(
      `mcp-spans: --endpoint outranks ${Object.keys(env).join(', ')} for our spans\nx-team=theirs\n`,
    );
  });

  test.each([
    [
      {
        OTEL_EXPORTER_OTLP_HEADERS: 'a=1',
        OTEL_EXPORTER_OTLP_PROTOCOL: 'http/protobuf',
        OTEL_METRICS_EXPORTER: 'none',
      },
    ],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT: 'http://ours.test/old', OTEL_EXPORTER_OTLP_TRACES_HEADERS: 'a=1' }],
    [{ OTEL_TRACES_EXPORTER: 'none', MCP_SPANS_DIR: 'spans' }],
  ])('leave the variables that agree with --endpoint: %j', (env) => {
    const flags = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://ours.test' };
    expect(withFlags(env, flags)).toEqual({ ...env, ...flags });
  });

  test('that name a folder which cannot be written spare the traffic, and a line says so', async () => {
    const wrap = await startWrap(['cat'], ['--dir', file('no-folder', '')]);
    wrap.child.stdin.end(session);
    expect([await wrap.ended, wrap.stdout().toString()]).toEqual([0, session]);
    expect(wrap.stderr()).toMatch(/^mcp-spans: .*(?:EEXIST|ENOTDIR)/m);
  });

  const started = join(folder, 'started');
  const server = ['--', 'touch', started];
  const to = ['--to', 'http://127.0.0.1:1'];
  test.each([
    ['wrap', ['--config', file('bad.json', '{"redact":{"feilds":[]}}'), ...server], /configuration file .*feilds/],
    ['wrap', ['--endpoint', 'localhost:4318', ...server], /--endpoint takes a URL/],
    ['wrap', ['--max-mb', '0', ...server], /--max-mb takes a number above 0/],
    ['proxy', [...to, '--port', '0', '--drain', '8s'], /--drain takes/],
    ['wrap', ['--dri', 'x', ...server], /Unknown option '--dri'\. The options are .*--dir,/],
    ['wrap', ['touch', '-m', started], /goes after --/],
    ['proxy', [...to, '--port', '0', '--config', join(folder, 'missing.json')], /configuration file .*missing\.json/],
    ['proxy', [...to, '--port', '65536'], /--port takes/],
    ['proxy', [...to, '--port', '1'], /the server's own/],
    ['wrap', ['--config', file('methods.json', '{"methods":["tools/cal"]}'), ...server], /tools\/cal/],
    ['proxy', ['--to', 'http://me:secret@127.0.0.1:1', '--port', '0'], /takes no credentials/],
  ])('that cannot be used end %s with 2 before anything starts: %#', async (command, args, cause) => {
    const run = await start(command, args);
    expect(await run.ended).toBe(2);
    expect(run.stderr()).toMatch(/^mcp-spans: .*\n$/);
    expect(run.stderr()).toMatch(cause);
    expect(existsSync(started)).toBe(false);
  });

  test.each(['wrap', 'proxy'])('of %s are in its help', async (command) => {
    const run = await start(command, ['--help']);
    expect(await run.ended).toBe(0);
    expect(run.stdout().toString()).toMatch(new RegExp(`^Usage: mcp-spans ${command} .*--propagate`, 's'));
  });
});
