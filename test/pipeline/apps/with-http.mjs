import { register } from 'node:module';
import { HttpInstrumentation } from '@opentelemetry/instrumentation-http';
import { McpInstrumentation } from 'mcp-spans';
import { startTracing } from 'mcp-spans/pipeline';

register('@opentelemetry/instrumentation/hook.mjs', import.meta.url, { data: { include: ['http'] } });
const headersToSpanAttributes = { server: { requestHeaders: ['authorization', 'cookie', 'mcp-param-who', 'accept'] } };
startTracing({ instrumentations: [new McpInstrumentation(), new HttpInstrumentation({ headersToSpanAttributes })] });
