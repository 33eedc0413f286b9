import './start-tracing.mjs';
import './sdk1.mjs';
