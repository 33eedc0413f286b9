import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { findProgram, projectPath } from './programs.js';

const env = { TRACES_BACKEND_URL: 'http://127.0.0.1:14318' };

// None of these starts a server, so the files are checked with their default ports.
test.each([
  ['otelcol', 'validate --config', 'collector-config.yaml'],
  ['promtool', 'check config', 'examples/backends/prometheus.yaml'],
  ['promtool', 'test rules', 'examples/backends/alerts.test.yaml'],
])('%s %s %s', (program, command, file) => {
  const args = [...command.split(' '), projectPath(file)];
  const { status, stdout, stderr } = spawnSync(findProgram(program), args, { env, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
});

test('a missing program fails with the way to get it', () => {
  expect(() => findProgram('no-such-backend')).toThrow('bash test/backends/install.sh');
});
