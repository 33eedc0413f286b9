// Makes every thread fail as it starts.
const threads = require('node:worker_threads');

threads.Worker = class extends threads.Worker {
  constructor() {
    super('throw new RangeError("quoted data")', { eval: true, execArgv: [] });
  }
};
require('node:module').syncBuiltinESMExports();
