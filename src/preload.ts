import type { BaseInstrumentation } from './instrumentation.js';
import { redactorMatching, startPipeline } from './pipeline/start.js';
import { noticeUnseenBundle } from './taps/sdk/loading/bundle-notice.js';

export function preload(instrumentation: BaseInstrumentation): void {
  instrumentation.isPreloaded = true;
  startPipeline([instrumentation], redactorMatching(instrumentation));
  if (instrumentation.getConfig().enabled) noticeUnseenBundle();
}
