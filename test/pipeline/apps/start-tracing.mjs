import { McpInstrumentation } from 'mcp-spans';
import { startTracing } from 'mcp-spans/pipeline';

startTracing({ instrumentations: [new McpInstrumentation()] });
