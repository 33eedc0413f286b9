import { fieldProcessors, valueProcessor, type Processor } from './redaction.js';
import { prepareTransform, restoreTransform, SIGN } from './transforms.js';
import { indent, listItem } from './yaml.js';

const env = (name: string, fallback?: string | number): string =>
  fallback === undefined ? `\${env:${name}}` : `\${env:${name}:-${fallback}}`;

const HOST = env('COLLECTOR_LISTEN_HOST', '127.0.0.1');
const QUEUE_DIR = env('COLLECTOR_QUEUE_DIR', '/var/lib/otelcol');

const section = ({ id, settings }: Processor): string => indent(2, `${id}:\n${indent(2, settings)}`);

/** The text of collector-config.yaml. */
export function collectorConfig(): string {
  const prepare = { id: 'transform/prepare', settings: prepareTransform() };
  const values = valueProcessor();
  const fields = fieldProcessors();
  const restore = { id: 'transform/restore', settings: restoreTransform() };
  const order = ['memory_limiter', ...[prepare, values, ...fields, restore].map(({ id }) => id)];

  return `# Redacts spans and metrics from any SDK, queues spans on disk and forwards them. For otelcol-contrib 0.165.
#
#   TRACES_BACKEND_URL=http://127.0.0.1:14318 COLLECTOR_QUEUE_DIR=./queue otelcol-contrib --config collector-config.yaml
#
# Generated from the rule table of mcp-spans by \`npm run generate\`. To change a setting, pass a second
# --config file. docs/collector.md says what these rules can and cannot match.

receivers:
  otlp:
    protocols:
      grpc:
        endpoint: ${HOST}:${env('COLLECTOR_GRPC_PORT', 4317)}
      http:
        endpoint: ${HOST}:${env('COLLECTOR_HTTP_PORT', 4318)}

exporters:
  otlp_http:
    endpoint: ${env('TRACES_BACKEND_URL')} # A base URL: /v1/traces is appended.
    retry_on_failure:
      initial_interval: 1s
      max_elapsed_time: 0s # For ever. The default gives up after five minutes, even with a disk queue.
    sending_queue:
      storage: file_storage
      sizer: bytes
      queue_size: ${env('COLLECTOR_QUEUE_BYTES', 1_000_000_000)}
      # By bytes, because 512 spans with full bodies already pass the 4 MiB that gRPC receivers accept.
      batch: { sizer: bytes, min_size: 1000000, max_size: 3000000, flush_timeout: 200ms }

  prometheus:
    endpoint: ${HOST}:${env('COLLECTOR_METRICS_PORT', 8889)}
    translation_strategy: UnderscoreEscapingWithSuffixes

extensions:
  health_check:
    endpoint: ${HOST}:${env('COLLECTOR_HEALTH_PORT', 13133)}

  # Holds only what has been redacted.
  file_storage:
    directory: ${QUEUE_DIR}
    create_directory: true
    fsync: true
    compaction: # Gives the disk back after an outage.
      on_rebound: true
      directory: ${QUEUE_DIR}

service:
  extensions: [health_check, file_storage]
  pipelines:
    traces:
      receivers: [otlp]
      processors: &redact
${indent(8, order.map(listItem).join('\n'))}
      exporters: [otlp_http]
    metrics:
      receivers: [otlp]
      processors: *redact
      exporters: [prometheus]
  telemetry:
    metrics:
      level: ${env('COLLECTOR_OWN_METRICS', 'normal')} # Or none.
      readers:
        - pull:
            exporter:
              prometheus:
                host: ${HOST}
                port: ${env('COLLECTOR_OWN_METRICS_PORT', 8888)}

processors:
  memory_limiter:
    check_interval: 1s
    limit_mib: ${env('COLLECTOR_MEMORY_MIB', 512)}

  # The redaction processor reads only attribute values. So this step copies names, status messages and the list of
  # attribute names into attributes that start with "${SIGN}", and splits camelCase names with the same sign.
${section(prepare)}

  # The value rules, in order. Lists and numbers are read as JSON text, and become text if a rule matches.
${section(values)}

  # The field rules: an attribute's name can condemn its whole value. The first rule that matches decides, so each
  # step ignores the names that an earlier rule keeps.
${fields.map(section).join('\n\n')}

  # Undoes transform/prepare. An attribute whose name a value rule changed is no longer in the list, and is dropped.
${section(restore)}
`;
}
