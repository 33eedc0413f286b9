import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/field/*/*.test.js'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});
