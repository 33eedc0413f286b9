import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import * as dimensional from 'mcp-spans/dimensional';
import { expect, test } from 'vitest';

const API = '@opentelemetry/api';
const CORE = ['privacy', 'answers', 'methods', 'telemetry', 'version', 'runtime', API];
const RELAYED = [...CORE, 'wire', 'taps/bytes', 'taps/stdio', 'taps/http', 'processor', 'pipeline', 'options'];
const COMMANDS = ['user-error', 'user-folder', 'version'];

/** All that each folder may import beside itself and Node, for types too. A trailing `*` stands for any rest. */
const ALLOWED = {
  privacy: [],
  answers: ['privacy', 'methods/fields', 'methods/outcome', 'methods/record'],
  methods: ['privacy', 'answers'],
  telemetry: ['privacy', 'answers', 'methods', 'options', 'version', API],
  wire: CORE,
  'taps/sdk': [...CORE, 'wire'],
  'taps/bytes': [...CORE, 'wire'],
  'taps/stdio': [...CORE, 'wire', 'taps/bytes', 'cross-spawn'],
  'taps/http': [...CORE, 'wire', 'taps/bytes'],
  processor: [...CORE, 'options'],
  pipeline: [...CORE, 'processor', 'tracer', 'options', 'instrumentation', '@opentelemetry/*'],
  tracer: ['processor/span-shapes', 'telemetry/clock', 'telemetry/untraced', API],
  serverless: [
    ...CORE,
    'taps/sdk',
    'processor',
    'tracer',
    'options',
    'instrumentation',
    'with-bodies',
    'pipeline',
    '@opentelemetry/*',
  ],
  relay: RELAYED,
  collector: ['privacy', 'answers', 'methods', 'telemetry'],
  report: [...COMMANDS, 'methods', 'privacy/hash', 'telemetry/attributes'],
  'page/browser': ['page/contract', 'report', 'methods/outcome', 'preact', 'uplot'],
  page: [...COMMANDS, 'report'],
  'log-server': [...COMMANDS, 'report', 'methods/unrecorded', '@modelcontextprotocol/server'],
  clients: [...COMMANDS, 'methods/fields', 'jsonc-parser', 'toml-eslint-parser'],
  cli: [...RELAYED, ...COMMANDS, 'relay', 'report', 'page', 'log-server', 'clients', 'config-file'],
  // The entry points and their options.
  '.': [...CORE, 'taps/sdk', 'processor', 'pipeline'],
};

/** These folders also run where there is no file system and no thread. Any other may use all of Node. */
const NODE_MODULES = {
  privacy: ['crypto', 'net', 'os', 'path', 'url'],
  answers: [],
  methods: [],
  telemetry: [],
  wire: ['crypto'],
  processor: ['net'],
  tracer: [],
  serverless: ['async_hooks'],
  'page/browser': [],
};

const IMPORT = /(?:^(?:import|export)( type)?\s[^';=]*?\bfrom |^import |\bimport\()'([^']+)'/gm;

/** For each source file, without `src/` and its ending: what it imports. */
const IMPORTS = new Map(
  readdirSync('src', { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => file.replaceAll('\\', '/'))
    .map((file) => [
      file.replace(/\.tsx?$/, ''),
      [...readFileSync(`src/${file}`, 'utf8').matchAll(IMPORT)].map(([, type, path]) => ({
        isType: type !== undefined,
        target: path.startsWith('.') ? posix.join(posix.dirname(file), path).slice(0, -3) : path,
      })),
    ]),
);

const isWithin = (target, place) =>
  place.endsWith('*') ? target.startsWith(place.slice(0, -1)) : target === place || target.startsWith(`${place}/`);
const folderOf = (file) => (file.includes('/') ? Object.keys(ALLOWED).find((folder) => isWithin(file, folder)) : '.');

/** A stage of the report imports only those before it, and the files beside them. */
const STAGES = ['input', 'store', 'analysis', 'view', 'queries'];
const stageOf = (file) => STAGES.findIndex((stage) => isWithin(file, `report/${stage}`));

function mayImport(file, target) {
  const folder = folderOf(file);
  if (target.startsWith('node:')) return NODE_MODULES[folder]?.includes(target.slice('node:'.length)) ?? true;
  if (IMPORTS.has(target) && folderOf(target) === folder) {
    return stageOf(target) <= stageOf(file) || target === 'report/input/span';
  }
  return ALLOWED[folder]?.some((place) => isWithin(target, place)) ?? false;
}

test('each folder imports only what the table allows', () => {
  const pairs = [...IMPORTS].flatMap(([file, imports]) => imports.map(({ target }) => [file, target]));
  expect(pairs.length).toBeGreaterThan(IMPORTS.size);
  expect(pairs.filter(([file, target]) => !mayImport(file, target))).toEqual([]);
});

test.each([
  ['telemetry/operation', 'taps/sdk/patch'],
  ['wire/conversation', 'taps/sdk/shapes'],
  ['pipeline/host/start', 'taps/sdk/bindings'],
  ['report/analysis/report', '@opentelemetry/sdk-trace'],
  ['report/analysis/report', 'report/view/report-text'],
  ['report/store/store', 'report/analysis/report'],
  ['methods/table', API],
  ['processor/span-redactor', '@opentelemetry/core'],
  ['taps/sdk/patch', '@modelcontextprotocol/server'],
  ['index', 'report/analysis/report'],
  ['privacy/hash', 'node:fs'],
  ['telemetry/operation', 'node:worker_threads'],
])('the table refuses %s importing %s', (file, target) => {
  expect(mayImport(file, target)).toBe(false);
});

function loadedBy(file, loaded = new Set()) {
  loaded.add(file);
  for (const { isType, target } of IMPORTS.get(file) ?? [])
    if (!isType && !loaded.has(target)) loadedBy(target, loaded);
  return loaded;
}

const BODY_CODE = /\/(?:bodies|field-plans|scrub|scrub-structure|body-writer|outline|vocabulary)$/;
const bodyCodeIn = (entry) => [...loadedBy(entry)].filter((file) => BODY_CODE.test(file));

test('the code that captures bodies is absent from the dimensional entry points', () => {
  expect(bodyCodeIn('index')).toHaveLength(7);
  for (const entry of ['dimensional', 'register-dimensional', 'serverless/dimensional', 'pipeline/index'])
    expect(bodyCodeIn(entry)).toEqual([]);
  expect(Object.keys(dimensional)).toEqual(['McpInstrumentation', 'RedactingSpanProcessor', 'argsHash']);
});

/** The source files whose code a built module loads before it runs. The build marks each with a comment. */
function sourcesLoadedBy(entry) {
  const files = new Set([`dist/${entry}.js`]);
  const sources = [];
  for (const file of files) {
    const code = readFileSync(file, 'utf8');
    for (const [, path] of code.matchAll(/^import .*?"(\.[^"]+)";$/gm))
      files.add(posix.join(posix.dirname(file), path));
    for (const [, source] of code.matchAll(/^\/\/ src\/(.+)\.ts$/gm)) sources.push(source);
  }
  return sources;
}

test.each([
  ['cli/relay/wrap', 'relay/wrap', /^(?:telemetry|answers|pipeline|report|clients)\//],
  ['cli/relay/proxy', 'relay/proxy', /^(?:telemetry|answers|pipeline\/delivery|report|clients)\//],
  ['relay/thread', 'relay/tracing', /^(?:cli|report|clients)\//],
])('the built %s, which a server waits for, loads no other command’s code', (entry, own, foreign) => {
  const sources = sourcesLoadedBy(entry);
  expect(sources).toContain(own);
  expect(sources.filter((source) => foreign.test(source))).toEqual([]);
});
