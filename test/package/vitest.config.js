import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/package/*.test.js'], testTimeout: 600_000, hookTimeout: 120_000 },
});
