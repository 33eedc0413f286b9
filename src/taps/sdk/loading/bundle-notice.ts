import { readFileSync } from 'node:fs';
import { warnOnce } from '../../../telemetry/diagnostics.js';
import { wasInstrumentCalled } from '../bindings.js';
import { wasSdkHooked } from '../hook-exports.js';

const TIME_TO_LOAD_MS = 5_000;
const ADVICE =
  'no call is recorded: this program has MCP built in, where module hooks cannot see it. Pass each server and client to instrument()';

function mainScriptSpeaksMcp(): boolean {
  try {
    const script = readFileSync(process.argv[1] ?? '');
    return script.includes('tools/call') && script.includes('notifications/initialized');
  } catch {
    return false;
  }
}

/** A user may not know that someone else's server is a bundle, and would see neither spans nor a reason. */
export function noticeUnseenBundle(): void {
  const check = (): void => {
    process.off('exit', check);
    if (!wasSdkHooked() && !wasInstrumentCalled() && mainScriptSpeaksMcp()) warnOnce(ADVICE);
  };
  process.on('exit', check);
  setTimeout(check, TIME_TO_LOAD_MS).unref();
}
