import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

for (const file of ['overhead.js', 'process-life.js', 'memory.js']) {
  execFileSync(process.execPath, ['--expose-gc', fileURLToPath(new URL(file, import.meta.url))], { stdio: 'inherit' });
}
