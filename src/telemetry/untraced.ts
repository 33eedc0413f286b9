import { createContextKey, ROOT_CONTEXT, type Context } from '@opentelemetry/api';

/** The key by which OpenTelemetry's SDK and instrumentations tell each other to start no span. */
const SUPPRESSED = createContextKey('OpenTelemetry SDK Context Key SUPPRESS_TRACING');

/** For work of our own. */
export const UNTRACED: Context = ROOT_CONTEXT.setValue(SUPPRESSED, true);

export const isUntraced = (context: Context): boolean => context.getValue(SUPPRESSED) === true;
