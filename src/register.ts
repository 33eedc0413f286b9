import { McpInstrumentation } from './index.js';
import { preload } from './pipeline/start.js';

preload(new McpInstrumentation());
