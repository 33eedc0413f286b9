import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    exclude: ['test/backends/**', 'test/package/**', 'test/field/**', 'test/soak/**'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Tests load the built package through Node itself, as users do.
    server: { deps: { external: [/\/dist\//] } },
  },
});
