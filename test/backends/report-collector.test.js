import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { json, reportOf } from '../report/command.js';
import { shopTraffic } from '../report/shop.js';
import { line } from '../report/spans.js';
import { freePorts, startServer } from './programs.js';

test("the Collector's file exporter gives the report of the spans it was sent", async ({ onTestFinished }) => {
  const [port] = await freePorts(1);
  const url = `http://127.0.0.1:${port}`;
  const config = {
    receivers: { otlp: { protocols: { http: { endpoint: `127.0.0.1:${port}` } } } },
    exporters: { file: { path: 'spans.json' } },
    service: {
      pipelines: { traces: { receivers: ['otlp'], exporters: ['file'] } },
      telemetry: { metrics: { level: 'none' } },
    },
  };
  const collector = await startServer('otelcol', (folder) => {
    writeFileSync(join(folder, 'config.yaml'), JSON.stringify(config));
    return { args: ['--config', 'config.yaml'], readyUrls: [url] };
  });
  onTestFinished(() => collector.stop());

  const spans = shopTraffic();
  for (const body of [line(spans.slice(0, 500)), line(spans.slice(500))]) {
    const headers = { 'content-type': 'application/json' };
    expect((await fetch(`${url}/v1/traces`, { method: 'POST', headers, body })).status).toBe(200);
  }
  await collector.halt();
  expect(await json(['report', collector.folder])).toEqual(await reportOf(spans));
});
