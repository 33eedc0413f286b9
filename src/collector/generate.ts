import { writeFileSync } from 'node:fs';
import { collectorConfig } from './config.js';

writeFileSync(new URL('../../collector-config.yaml', import.meta.url), collectorConfig());
