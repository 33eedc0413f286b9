import { expect, test } from 'vitest';
import { run } from './child.js';

test('the public types compile in a strict program, with their declarations checked too', async () => {
  const options = [
    '--ignoreConfig',
    '--noEmit',
    '--strict',
    '--exactOptionalPropertyTypes',
    '--module',
    'nodenext',
    '--types',
    'node',
  ];
  const tsc = run(['node_modules/typescript/bin/tsc', ...options, 'test/pipeline/types.mts'], {});
  const [code] = await tsc.exited;
  expect([tsc.stdout, code]).toEqual(['', 0]);
});
