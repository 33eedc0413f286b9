import { McpInstrumentation } from './index.js';
import { preload } from './preload.js';

preload(McpInstrumentation);
