import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const START_TIMEOUT_MS = 60_000;

export const projectPath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The path of a program, from .cache/bin or else PATH. */
export function findProgram(name) {
  const folders = [projectPath('.cache/bin'), ...(process.env.PATH ?? '').split(delimiter)];
  const path = folders.map((folder) => join(folder, name)).find(existsSync);
  if (path) return path;
  throw new Error(`${name} is in neither .cache/bin nor PATH. Get it with: bash test/backends/install.sh`);
}

/** Loopback ports that were free a moment ago, all different. */
export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

async function answers(url) {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(2000) });
    await response.arrayBuffer();
    return response.status < 500;
  } catch {
    return false;
  }
}

/**
 * Runs a server until `stop()`. `describe(folder)` gives its `args`, its `env` and the `readyUrls` that answer once
 * it is up. `halt(signal)` and `resume()` stage an outage: the server comes back with the same ports and folder.
 */
export async function startServer(name, describe) {
  const program = findProgram(name);
  const folder = mkdtempSync(join(tmpdir(), `mcp-spans-${name}-`));
  const { args, env, readyUrls } = describe(folder);
  let child;
  let closed;
  let log = '';

  async function halt(signal = 'SIGTERM') {
    child.kill(signal);
    await closed;
  }

  async function stop() {
    await halt('SIGKILL');
    rmSync(folder, { recursive: true, force: true });
  }

  async function resume() {
    // Only the given variables, so that the developer's own OTEL_* settings cannot send test data elsewhere.
    child = spawn(program, args, { cwd: folder, env: { ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
    closed = once(child, 'close');
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (!(await Promise.all(readyUrls.map(answers))).every(Boolean)) {
      if (child.exitCode !== null || Date.now() > deadline) {
        await stop();
        throw new Error(`${name} did not start:\n${log}`);
      }
      await sleep(100);
    }
  }

  await resume();
  return { folder, log: () => log, halt, resume, stop };
}

/** Jaeger with the example configuration. Both URLs are base URLs: spans go to `${otlpHttpUrl}/v1/traces`. */
export async function startJaeger() {
  const [otlpPort, queryPort, queryGrpcPort] = await freePorts(3);
  const otlpHttpUrl = `http://127.0.0.1:${otlpPort}`;
  const queryUrl = `http://127.0.0.1:${queryPort}`;
  const server = await startServer('jaeger', (folder) => ({
    args: ['--config', projectPath('examples/backends/jaeger.yaml')],
    env: {
      JAEGER_DATA_DIR: folder,
      JAEGER_OTLP_PORT: otlpPort,
      JAEGER_QUERY_PORT: queryPort,
      JAEGER_QUERY_GRPC_PORT: queryGrpcPort,
    },
    readyUrls: [otlpHttpUrl, `${queryUrl}/api/services`],
  }));
  return { ...server, otlpHttpUrl, queryUrl };
}

/** The Collector with the shipped configuration, exporting spans to `backendUrl`. */
export async function startCollector(backendUrl, moreEnv) {
  const ports = await freePorts(4);
  const [otlpGrpcUrl, otlpHttpUrl, metricsUrl, healthUrl] = ports.map((port) => `http://127.0.0.1:${port}`);
  const server = await startServer('otelcol', (folder) => ({
    args: ['--config', projectPath('collector-config.yaml')],
    env: {
      TRACES_BACKEND_URL: backendUrl,
      COLLECTOR_QUEUE_DIR: folder,
      COLLECTOR_GRPC_PORT: ports[0],
      COLLECTOR_HTTP_PORT: ports[1],
      COLLECTOR_METRICS_PORT: ports[2],
      COLLECTOR_HEALTH_PORT: ports[3],
      COLLECTOR_OWN_METRICS: 'none',
      ...moreEnv,
    },
    readyUrls: [healthUrl],
  }));
  return { ...server, otlpGrpcUrl, otlpHttpUrl, metricsUrl };
}

/** Prometheus with the example configuration and rules, scraping the base URLs every second. */
export async function startPrometheus(targets) {
  const [port] = await freePorts(1);
  const url = `http://127.0.0.1:${port}`;
  const config = readFileSync(projectPath('examples/backends/prometheus.yaml'), 'utf8')
    .replaceAll('15s', '1s')
    .replace('- alerts.yaml', `- ${projectPath('examples/backends/alerts.yaml')}`)
    .replace("['127.0.0.1:8889']", JSON.stringify(targets.map((target) => new URL(target).host)));
  const server = await startServer('prometheus', (folder) => {
    writeFileSync(join(folder, 'prometheus.yaml'), config);
    return {
      args: ['--config.file=prometheus.yaml', '--storage.tsdb.path=data', `--web.listen-address=127.0.0.1:${port}`],
      readyUrls: [`${url}/-/ready`],
    };
  });
  /** The `data` of an answer of the HTTP API. */
  async function api(path, parameters) {
    const { data, error } = await (await fetch(`${url}/api/v1/${path}?${new URLSearchParams(parameters)}`)).json();
    if (error) throw new Error(error);
    return data;
  }
  return { ...server, api };
}
