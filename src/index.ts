export { argsHash } from './privacy/hash.js';
export { scrub } from './privacy/scrub.js';
