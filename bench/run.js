import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const BENCHMARKS = [
  'overhead',
  'process-life',
  'delivery',
  'relay',
  'serverless',
  'scrub',
  'report',
  'serve',
  'memory',
];

for (const name of BENCHMARKS) {
  const file = fileURLToPath(new URL(`${name}.js`, import.meta.url));
  execFileSync(process.execPath, ['--expose-gc', file], { stdio: 'inherit' });
}
