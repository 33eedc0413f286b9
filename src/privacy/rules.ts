import { ACCOUNT_RULES } from './values/account-rules.js';
import { CREDENTIAL_RULES } from './values/credential-rules.js';
import { PERSONAL_RULES } from './values/personal-rules.js';
import type { ValueRule } from './values/rule-types.js';

/**
 * The rule table. The scrubber, the span processor, the Collector's configuration and the docs all read it. Each rule
 * has a description and examples in examples/, which only the docs and the tests load.
 */
export const VALUE_RULES: readonly ValueRule[] = [...CREDENTIAL_RULES, ...PERSONAL_RULES, ...ACCOUNT_RULES];

export { FIELD_RULES } from './fields/field-rules.js';
