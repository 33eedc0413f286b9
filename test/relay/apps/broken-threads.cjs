// Makes every thread run THREAD_CODE in place of its own.
const threads = require('node:worker_threads');

threads.Worker = class extends threads.Worker {
  constructor() {
    super(process.env.THREAD_CODE, { eval: true, execArgv: [] });
  }
};
require('node:module').syncBuiltinESMExports();
