#!/usr/bin/env node
import { createRequire } from 'node:module';
import { UserError } from '../report/user-error.js';
import { calls, EXIT, report, show } from './commands.js';
import { HELP } from './help.js';
import { print, warn } from './terminal.js';

async function run([command, ...args]: string[]): Promise<number> {
  switch (command) {
    case 'report':
      return report(args);
    case 'calls':
      return calls(args);
    case 'show':
      return show(args);
    case '--version':
    case '-v':
      print([(createRequire(import.meta.url)('../../package.json') as { version: string }).version]);
      return EXIT.ok;
    case 'help':
    case '--help':
    case '-h':
      print(HELP.main);
      return EXIT.ok;
    case undefined:
      warn(HELP.main);
      return EXIT.badInput;
    default:
      throw new UserError(`Unknown command "${command}". The commands are report, calls and show.`);
  }
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // The reader, such as `head`, has all that it wants.
  if (error.code !== 'EPIPE') throw error;
});

function explain(error: Error): number {
  warn(error instanceof UserError ? [`mcp-spans: ${error.message}`] : String(error.stack).split('\n'));
  // Never 1, which a script would take for poor health.
  return EXIT.badInput;
}

void run(process.argv.slice(2))
  .catch(explain)
  .then((exitCode) => (process.exitCode = exitCode));
