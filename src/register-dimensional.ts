import { McpInstrumentation } from './dimensional.js';
import { preload } from './preload.js';

preload(McpInstrumentation);
