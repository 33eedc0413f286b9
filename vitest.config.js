import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    exclude: ['test/backends/**', 'test/package/**', 'test/field/**', 'test/soak/**'],
    // Much of the time goes to waiting for child processes.
    maxWorkers: 3,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Tests load the built package through Node itself, as users do.
    server: { deps: { external: [/\/dist\//] } },
  },
});
