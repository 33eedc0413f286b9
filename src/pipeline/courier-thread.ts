import type { MessagePort } from 'node:worker_threads';
import type { Endpoint } from './environment.js';

/** The counters that a lane shares between the two threads. */
export const COUNTER = { spans: 0, bytes: 1, parcels: 2, isStalled: 3, failedRounds: 4, finished: 5 } as const;

export interface LaneSetup {
  /** An OTLP endpoint, or the start of the store's file paths, to be followed by the date and `fileSuffix`. */
  readonly to: Endpoint | { readonly filePrefix: string; readonly fileSuffix: string };
  readonly retries: boolean;
  readonly counters: Int32Array;
}

export interface ThreadData {
  readonly port: MessagePort;
  readonly lanes: readonly LaneSetup[];
  readonly counter: typeof COUNTER;
}

export interface Parcel {
  readonly lane: number;
  readonly body: Uint8Array;
  readonly spans: number;
}

export interface Notice {
  readonly lane: number;
  /** An HTTP status or a system error code; absent on success. */
  readonly failure?: string;
  readonly lostSpans?: number;
  /** A receiver's answer to a request that it took, which may say that it rejected a part. */
  readonly response?: Uint8Array;
}

/**
 * Delivers parcels on a thread of its own, which goes on while the main thread is busy or blocks at exit. Its source
 * text is what the thread runs, so that it works in a bundle: it may use nothing from outside its own body.
 */
export function runCourier({ port, lanes, counter }: ThreadData): void {
  const MOST_IN_FLIGHT = 8;
  const STALLED_AFTER_MS = 1_000;
  const LONGEST_PAUSE_MS = 2_000;
  const RETRYABLE = [429, 502, 503, 504];

  interface Result extends Pick<Notice, 'failure' | 'response'> {
    readonly mayRetry?: boolean;
    readonly retryAfterMs?: number;
  }
  type Deliver = (body: Uint8Array) => Promise<Result>;
  const codeOf = (error: unknown): string => (error as { code?: string }).code ?? 'no answer';

  function poster({ url, headers, protocol, gzip, timeoutMs, tls }: Endpoint): Deliver {
    const http = process.getBuiltinModule(
      url.startsWith('https') ? 'node:https' : 'node:http',
    ) as typeof import('node:https');
    const agent = new http.Agent({ keepAlive: true, timeout: 4_000, ...tls });
    const type = protocol === 'http/json' ? 'application/json' : 'application/x-protobuf';
    const allHeaders = { ...headers, 'content-type': type, ...(gzip && { 'content-encoding': 'gzip' }) };
    return (body) =>
      new Promise<Result>((resolve, reject) => {
        const options = { method: 'POST', agent, headers: allHeaders, signal: AbortSignal.timeout(timeoutMs) };
        const request = http.request(url, options, (answer) => {
          const status = answer.statusCode ?? 0;
          const retryAfterMs = Math.min(30, Number(answer.headers['retry-after']) || 0) * 1000;
          let response = new Uint8Array();
          answer.on('data', (chunk: Buffer) => {
            if (response.length === 0) response = new Uint8Array(chunk);
          });
          answer
            .on('error', () => {})
            .on('close', () => {
              if (status < 300) resolve({ response });
              else resolve({ failure: `HTTP ${status}`, mayRetry: RETRYABLE.includes(status), retryAfterMs });
            });
        });
        request.on('error', reject).end(gzip ? process.getBuiltinModule('node:zlib').gzipSync(body) : body);
      }).catch((error: unknown) => ({ failure: codeOf(error).replace('ABORT_ERR', 'no answer'), mayRetry: true }));
  }

  function appender(filePrefix: string, fileSuffix: string): Deliver {
    const { appendFile, mkdir } = process.getBuiltinModule('node:fs/promises');
    const folder = process.getBuiltinModule('node:path').dirname(filePrefix);
    let mayEndMidLine = false;
    return async (body) => {
      const line = Buffer.concat([Buffer.from(mayEndMidLine ? '\n' : ''), body, Buffer.from('\n')]);
      try {
        await mkdir(folder, { recursive: true, mode: 0o700 });
        await appendFile(filePrefix + new Date().toISOString().slice(0, 10) + fileSuffix, line, { mode: 0o600 });
        mayEndMidLine = false;
        return {};
      } catch (error) {
        mayEndMidLine = true;
        return { failure: codeOf(error) };
      }
    };
  }

  function openLane({ to, retries, counters }: LaneSetup, lane: number): (parcel?: Parcel) => void {
    const deliver = 'url' in to ? poster(to) : appender(to.filePrefix, to.fileSuffix);
    const queue: Parcel[] = [];
    let inFlight = 0;
    let latencyMs = 0;
    let isFailing = false;
    let pause: NodeJS.Timeout | undefined;

    async function send(parcel: Parcel): Promise<void> {
      const startMs = performance.now();
      const stall = setTimeout(() => Atomics.store(counters, counter.isStalled, 1), STALLED_AFTER_MS + 3 * latencyMs);
      inFlight += 1;
      const { failure, response, mayRetry, retryAfterMs = 0 } = await deliver(parcel.body);
      inFlight -= 1;
      clearTimeout(stall);
      const willRetry = retries && mayRetry === true;
      if (failure || isFailing || (response?.length ?? 0) > '{}'.length) {
        port.postMessage({ lane, failure, response, lostSpans: failure && !willRetry ? parcel.spans : 0 });
      }
      isFailing = failure !== undefined;
      Atomics.store(counters, counter.isStalled, Number(isFailing));
      if (willRetry) {
        queue.unshift(parcel);
        if (pause) return;
        const backoffMs = Math.min(LONGEST_PAUSE_MS, 50 * 2 ** Atomics.add(counters, counter.failedRounds, 1));
        pause = setTimeout(accept, Math.max(retryAfterMs, backoffMs * (0.75 + Math.random() / 2)));
        return;
      }
      if (!failure) latencyMs = performance.now() - startMs;
      Atomics.store(counters, counter.failedRounds, 0);
      Atomics.sub(counters, counter.spans, parcel.spans);
      Atomics.sub(counters, counter.bytes, parcel.body.length);
      Atomics.sub(counters, counter.parcels, 1);
      Atomics.add(counters, counter.finished, 1);
      sendMore();
    }

    function sendMore(): void {
      const most = 'url' in to && !isFailing ? MOST_IN_FLIGHT : 1;
      for (let room = pause ? 0 : most - inFlight; room > 0 && queue.length > 0; room--) void send(queue.shift()!);
    }

    /** With no parcel: stop pausing and try again now. */
    function accept(parcel?: Parcel): void {
      if (parcel) queue.push(parcel);
      else {
        clearTimeout(pause);
        pause = undefined;
      }
      sendMore();
    }
    return accept;
  }

  const accepts = lanes.map(openLane);
  port.on('message', (parcel: Parcel | 'hurry') => {
    if (parcel === 'hurry') accepts.forEach((accept) => accept());
    else accepts[parcel.lane]?.(parcel);
  });
}
