import type { Attributes } from '@opentelemetry/api';
import type { Histogram, MetricData } from '@opentelemetry/sdk-metrics';
import { SCOPE_NAME } from '../../../telemetry/attributes.js';
import { VERSION } from '../../../version.js';

// Prometheus's text format, with the names and labels that the Collector gives. OpenTelemetry's serializer leaves out
// the units, `job` and `instance`, on which the rules and the dashboard depend.

/** One pipeline's cumulative metrics. */
export interface Reading {
  readonly resource: Attributes;
  readonly metrics: readonly MetricData[];
}

const UNIT_SUFFIXES: Readonly<Record<string, string>> = { s: '_seconds', By: '_bytes' };
const SCOPE = { otel_scope_name: SCOPE_NAME, otel_scope_version: VERSION };

const nameOf = (name: string): string => name.replace(/\W/g, '_').replace(/^\d/, 'key_$&');
const escaped = (text: string): string => text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n');

/** As Go writes it, since Prometheus 2 takes `le` as text. */
function boundOf(bound = Infinity): string {
  if (bound === Infinity) return '+Inf';
  return bound < 1e6 ? String(bound) : bound.toExponential().replace(/\+(\d)$/, '+0$1');
}

function labelsOf(attributes: Attributes): string {
  const byName = new Map(Object.entries(attributes).map(([key, value]) => [nameOf(key), String(value)]));
  return `{${Array.from(byName, ([name, value]) => `${name}="${escaped(value)}"`).join()}}`;
}

type Sample = [suffix: string, labels: Attributes, value: number];

function samplesOf(value: number | Histogram): Sample[] {
  if (typeof value === 'number') return [['', {}, value]];
  const { boundaries, counts } = value.buckets;
  let sum = 0;
  const buckets = counts.map((count, at): Sample => ['_bucket', { le: boundOf(boundaries[at]) }, (sum += count)]);
  return [...buckets, ['_sum', {}, value.sum ?? 0], ['_count', {}, value.count]];
}

/** Where two readings have the same series, the later one stands. */
export function exposition(readings: readonly Reading[]): string {
  const families = new Map<string, Map<string, number>>();
  const family = (name: string, type: string, help: string): Map<string, number> => {
    const head = `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n`;
    return families.get(head) ?? families.set(head, new Map()).get(head)!;
  };
  for (const { resource, metrics } of readings) {
    const { 'service.namespace': space, 'service.name': service, 'service.instance.id': instance, ...rest } = resource;
    const target = { job: [space, service].filter(Boolean).join('/'), instance };
    family('target_info', 'gauge', 'Target metadata').set(`target_info${labelsOf({ ...rest, ...target })}`, 1);
    for (const { descriptor, dataPoints } of metrics) {
      const isCounter = typeof dataPoints[0]?.value === 'number';
      const name = nameOf(descriptor.name) + (UNIT_SUFFIXES[descriptor.unit] ?? '') + (isCounter ? '_total' : '');
      const series = family(name, isCounter ? 'counter' : 'histogram', descriptor.description);
      for (const point of dataPoints) {
        for (const [suffix, labels, value] of samplesOf(point.value as number | Histogram)) {
          series.set(name + suffix + labelsOf({ ...point.attributes, ...target, ...SCOPE, ...labels }), value);
        }
      }
    }
  }
  return Array.from(
    families,
    ([head, series]) => head + Array.from(series, (pair) => `${pair.join(' ')}\n`).join(''),
  ).join('');
}
