// Every thread runs its own code, but comes to harm on a message with one of these words.
const threads = require('node:worker_threads');

function weaken() {
  const { parse } = JSON;
  JSON.parse = (text, ...rest) => {
    if (String(text).includes('FATAL')) process.exit(9);
    while (String(text).includes('ENDLESS'));
    if (String(text).includes('GREEDY')) (globalThis.hoard ??= []).push(Array(8e6).fill(0.5));
    return parse(text, ...rest);
  };
}

threads.Worker = class extends threads.Worker {
  constructor(url, options) {
    super(`(${String(weaken)})(); import(${JSON.stringify(url)});`, { ...options, eval: true });
  }
};
require('node:module').syncBuiltinESMExports();
