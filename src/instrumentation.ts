import type { MeterProvider, TracerProvider } from '@opentelemetry/api';
import type { BodyCapture } from './methods/record.js';
import {
  checkOptions,
  INSTRUMENT_OPTIONS,
  INSTRUMENTATION_OPTIONS,
  type InstrumentOptions,
  type McpInstrumentationOptions,
} from './options.js';
import type { Redaction } from './privacy/redaction.js';
import type { StructureRedactor } from './processor/attribute-redactor.js';
import { bindingOf, register, unregister } from './taps/sdk/bindings.js';
import { instrumentOne } from './taps/sdk/instrument.js';
import { recordingRefusals } from './taps/sdk/refusals.js';
import type { Method } from './taps/sdk/shapes.js';
import { SCOPE_NAME } from './telemetry/attributes.js';
import { warnOnce } from './telemetry/diagnostics.js';
import type { Outlet } from './telemetry/outlet.js';
import { Recorder, type Binding } from './telemetry/recorder.js';
import { settingsFrom, type Settings } from './telemetry/settings.js';
import { VERSION } from './version.js';

/** @internal What `mcp-spans` has and `mcp-spans/dimensional` lacks. */
export interface BodySupport {
  readonly capture: (rules: Redaction) => BodyCapture;
  readonly redactStructure: StructureRedactor;
}

type Middleware = (request: unknown, response: unknown, next: () => void) => void;

const passOn: Middleware = (_request, _response, next) => next();

let hookSdks = (_isPreloaded: boolean): void =>
  warnOnce('enable() hooks no modules under mcp-spans/serverless: pass each server and client to instrument()');

/** @internal The entry points for Node bring the module hooks, so that a serverless bundle need not hold them. */
export function useModuleHooks(hooks: typeof hookSdks): void {
  hookSdks = hooks;
}

/** All that the two entry points' instrumentations share. */
export abstract class BaseInstrumentation {
  readonly instrumentationName: string = SCOPE_NAME;
  readonly instrumentationVersion: string = VERSION;
  /** @internal */
  readonly rules: Redaction;
  /** @internal */
  readonly bodySupport: BodySupport | undefined;
  /** @internal */
  isPreloaded = false;
  readonly #recorder: Recorder;
  #isRegistered = false;

  /** @internal */
  protected constructor(
    options: McpInstrumentationOptions,
    bodySupport: BodySupport | undefined,
    variables = process.env,
  ) {
    checkOptions('McpInstrumentation', options, INSTRUMENTATION_OPTIONS);
    this.#recorder = new Recorder(settingsFrom(options, bodySupport?.capture, variables));
    this.rules = this.#recorder.settings.rules;
    this.bodySupport = bodySupport;
  }

  /** @internal */
  get settings(): Settings {
    return this.#recorder.settings;
  }

  /** Hooks one `McpServer`, `Server`, `Client` or transport, with no need to register. Returns its argument. */
  instrument<T extends object>(serverOrClient: T, options: InstrumentOptions = {}): T {
    checkOptions('instrument()', options, INSTRUMENT_OPTIONS);
    const labels: Binding['labels'] = {};
    if (options.connector) labels.connector = this.rules.maskName(options.connector);
    if (options.profile) labels.profile = this.rules.maskName(options.profile);
    instrumentOne(serverOrClient, { recorder: this.#recorder, labels });
    return serverOrClient;
  }

  /** Express middleware that gives a span to each `tools/call` that later middleware turns away. */
  recordRefusals(): Middleware;
  /** Wraps a Node or fetch-style handler, so that each `tools/call` it turns away gets a span. */
  recordRefusals<Handler extends (...args: never[]) => unknown>(handler: Handler): Handler;
  recordRefusals(handler: unknown = passOn): unknown {
    if (typeof handler !== 'function') throw new TypeError('mcp-spans: recordRefusals() takes a request handler');
    const binding = { recorder: this.#recorder, labels: {} };
    return recordingRefusals(handler as Method, () => (this.#recorder.isOn ? binding : bindingOf()));
  }

  /** Hooks every MCP server and client in the process. Registering calls this. */
  enable(): void {
    this.#recorder.isOn = true;
    if (this.#isRegistered) return;
    this.#isRegistered = true;
    register(this.#recorder, this.isPreloaded);
    hookSdks(this.isPreloaded);
  }

  /** Stops recording new calls, for instrumented objects too. */
  disable(): void {
    this.#recorder.isOn = this.#isRegistered = false;
    unregister(this.#recorder);
  }

  setTracerProvider(provider: TracerProvider): void {
    this.#recorder.useTracerProvider(provider);
  }

  setMeterProvider(provider: MeterProvider): void {
    this.#recorder.useMeterProvider(provider);
  }

  /** @internal */
  useOutlet(outlet: Outlet): void {
    this.#recorder.outlet = outlet;
  }

  /** Registering enables an instrumentation only if this says that it is not enabled yet. */
  getConfig(): { enabled?: boolean } {
    return { enabled: this.#isRegistered };
  }

  /** Only `enabled` can change after construction. */
  setConfig({ enabled }: { enabled?: boolean }): void {
    if (enabled === true) this.enable();
    if (enabled === false) this.disable();
  }
}

/** One span for each MCP tool call, with dimensions and `args_hash` only. */
export class McpInstrumentation extends BaseInstrumentation {
  constructor(options?: McpInstrumentationOptions);
  /** @internal */
  constructor(options: McpInstrumentationOptions, variables: NodeJS.ProcessEnv);
  constructor(options: McpInstrumentationOptions = {}, variables?: NodeJS.ProcessEnv) {
    super(options, undefined, variables);
  }
}
