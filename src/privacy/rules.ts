import { CREDENTIAL_RULES } from './credential-rules.js';
import { PERSONAL_RULES } from './personal-rules.js';
import type { ValueRule } from './rule-types.js';

/** The rule table. The scrubber, the span processor, the Collector's configuration and the docs all read it. */
export const VALUE_RULES: readonly ValueRule[] = [...CREDENTIAL_RULES, ...PERSONAL_RULES];

export { FIELD_RULES } from './field-rules.js';
