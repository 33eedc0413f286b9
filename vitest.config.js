import { defineConfig } from 'vitest/config';

/** They need SDKs that were never hooked, or count on what happens once in a process, such as a shared module's clean-up hook. */
const NEED_OWN_PROCESS = [
  'test/instrumentation/{faults,gateways,one-span,refusals,two-copies}.test.js',
  'test/pipeline/*.test.js',
  'test/serverless/entry.test.js',
];

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'own process', include: NEED_OWN_PROCESS } },
      // Loading both SDKs anew for each file would take a third of the run.
      {
        extends: true,
        test: {
          name: 'shared',
          isolate: false,
          include: ['test/**/*.test.js'],
          exclude: [...NEED_OWN_PROCESS, 'test/{backends,package,field,soak}/**'],
        },
      },
    ],
    // Much of the time goes to waiting for child processes.
    maxWorkers: 3,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Tests load the built package through Node itself, as users do.
    server: { deps: { external: [/\/dist\//] } },
  },
});
