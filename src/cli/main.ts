#!/usr/bin/env node
// A client waits for `wrap` and `proxy` to start, so no part of the command loads another.
const [command, ...args] = process.argv.slice(2);

if (command === 'wrap' || command === 'proxy') {
  void import('./relay/run.js').then(({ runRelay }) => runRelay(command, args));
} else if (command === 'setup') {
  void import('./setup/run.js').then(({ runSetup }) => runSetup(args));
} else if (command === 'doctor') {
  void import('./doctor/run.js').then(({ runDoctor }) => runDoctor(args));
} else {
  void import('./reading.js').then(({ runReading }) => runReading(command, args));
}
