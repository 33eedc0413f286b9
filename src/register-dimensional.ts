import { McpInstrumentation } from './dimensional.js';
import { preload } from './pipeline/start.js';

preload(new McpInstrumentation());
