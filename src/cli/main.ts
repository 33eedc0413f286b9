#!/usr/bin/env node
// A client waits for `wrap` and `proxy` to start, so neither half of the command loads the other.
const [command, ...args] = process.argv.slice(2);

if (command === 'wrap' || command === 'proxy') {
  void import('./relay/run.js').then(({ runRelay }) => runRelay(command, args));
} else {
  void import('./reading.js').then(({ runReading }) => runReading(command, args));
}
