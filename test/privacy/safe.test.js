import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

test("a caller's text does not compile as Safe", () => {
  const flags = '--ignoreConfig --noEmit --strict --module nodenext --lib es2023 --skipLibCheck'.split(' ');
  const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags, 'test/privacy/safe-types.ts']);
  expect([String(tsc.stdout), tsc.status]).toEqual(['', 0]);
});

test('only scrubbing, masking, hashing and vouching make Safe text', () => {
  const files = readdirSync('src', { recursive: true }).filter((file) => file.endsWith('.ts'));
  const casting = files.filter((file) => /\bas (?:readonly )?Safe\b/.test(readFileSync(join('src', file), 'utf8')));
  expect(new Set(casting)).toEqual(
    new Set(['hash', 'redaction', 'safe', 'scrub', 'vouch'].map((name) => join('privacy', `${name}.ts`))),
  );
});
