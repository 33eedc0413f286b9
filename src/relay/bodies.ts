// All that `--dimensional` does not load.
export { captureBodies } from '../methods/bodies.js';
export { scrubStructure } from '../processor/scrub-structure.js';
