import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/soak/*.test.js'],
    testTimeout: 300_000,
    hookTimeout: 300_000,
    fileParallelism: false,
    server: { deps: { external: [/\/dist\//] } },
  },
});
