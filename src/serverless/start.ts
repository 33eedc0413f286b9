import type { BaseInstrumentation } from '../instrumentation.js';
import { isFields } from '../methods/fields.js';
import { checkOptions, INSTRUMENTATION_OPTIONS, type McpInstrumentationOptions } from '../options.js';
import type { Variables } from '../pipeline/settings/variables.js';
import { SpanRedactor } from '../processor/span-redactor.js';
import { warnOnce } from '../telemetry/diagnostics.js';
import { Delivery } from './delivery.js';
import { Exporter, followingProvider } from './exporter.js';
import { lendGlobals } from './globals.js';
import { startLogging } from './log.js';
import type { ServerlessOptions } from './options.js';
import { Outbox } from './outbox.js';
import { fetchClient } from './post.js';
import { readSettings, variablesIn } from './settings.js';
import { isStartingWorker, warmUp } from './warm-up.js';

const WAIT_UNTIL = "the host's function of that name, from cloudflare:workers or @vercel/functions";
const NO_HASH_KEY =
  'with no MCP_SPANS_HASH_KEY, each instance of this server draws its own key, so args_hash cannot be compared between calls that reach different ones, and reports miss their retries';

let latest: Exporter;

export function startServerless<Instrumentation extends BaseInstrumentation>(
  Class: new (options: McpInstrumentationOptions, variables: Variables) => Instrumentation,
  given: ServerlessOptions,
): Instrumentation {
  checkOptions('traceServerless()', given, {
    env: ['an object that holds variables', isFields],
    waitUntil: [WAIT_UNTIL, (value) => typeof value === 'function'],
    ...INSTRUMENTATION_OPTIONS,
  });
  const { env = process.env, waitUntil, ...options } = given;
  if (!waitUntil) throw new TypeError(`mcp-spans: traceServerless() needs waitUntil, ${WAIT_UNTIL}`);
  startLogging((env as Variables).OTEL_LOG_LEVEL);
  const variables = variablesIn(env);
  const mcp = new Class(options, variables);
  const settings = readSettings(variables);
  if (!settings) {
    // Its spans must not go to a provider of the program's instead.
    mcp.disable();
    return mcp;
  }
  if (mcp.bodySupport && !options.hashKey && !variables.MCP_SPANS_HASH_KEY) warnOnce(NO_HASH_KEY);

  const { receiver, resource, propagatedFields } = settings;
  const redactor = new SpanRedactor(mcp.rules, mcp.bodySupport?.redactStructure);
  const outbox = new Outbox(new Delivery(receiver, fetchClient(receiver)), waitUntil);
  latest = new Exporter(redactor, { attributes: resource }, outbox);
  mcp.setTracerProvider(latest.provider);
  mcp.useOutlet(outbox);
  lendGlobals(
    followingProvider(() => latest),
    propagatedFields,
  );
  if (isStartingWorker()) warmUp(mcp.settings, redactor, receiver);
  return mcp;
}
