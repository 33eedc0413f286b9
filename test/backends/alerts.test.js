import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { findProgram, projectPath } from './programs.js';

test.each([
  ['check config', 'prometheus.yaml'],
  ['test rules', 'alerts.test.yaml'],
])('promtool %s %s', (command, file) => {
  const args = [...command.split(' '), projectPath(`examples/backends/${file}`)];
  const { status, stdout, stderr } = spawnSync(findProgram('promtool'), args, { encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
});
