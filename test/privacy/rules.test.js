import { scrub } from 'mcp-spans';
import { describe, expect, test } from 'vitest';
import { FIELD_EXAMPLES } from '../../dist/privacy/examples/field-examples.js';
import { VALUE_EXAMPLES } from '../../dist/privacy/examples/value-examples.js';
import { fieldRuleFor } from '../../dist/privacy/fields/classify-field.js';
import { FIELD_RULES, VALUE_RULES } from '../../dist/privacy/rules.js';

const scrubbed = (value) => JSON.parse(scrub({ ref: value }).json).ref;

test('each rule has examples, and there are no others', () => {
  expect(Object.keys(VALUE_EXAMPLES).toSorted()).toEqual(VALUE_RULES.map(({ name }) => name).toSorted());
  expect(Object.keys(FIELD_EXAMPLES).toSorted()).toEqual(FIELD_RULES.map(({ name }) => name).toSorted());
});

describe.each(VALUE_RULES)('value rule: $name', ({ name, marker }) => {
  const examples = VALUE_EXAMPLES[name];
  test.each(examples.masked.map(([text, gone = text], at) => [at, text, gone]))('masks example %i', (_, text, gone) => {
    expect(scrubbed(text)).toContain(marker);
    for (const place of [text, [text], { [text]: 1 }, `see=${text}`, JSON.stringify({ inner: text })]) {
      expect(scrub(place).json).not.toContain(gone);
    }
  });

  test.each(examples.kept)('keeps %s', (text) => {
    expect(scrubbed(text)).toBe(text);
  });
});

describe.each(FIELD_RULES)('field rule: $name', (rule) => {
  test.each(FIELD_EXAMPLES[rule.name].match)('matches %s', (name) => {
    expect(fieldRuleFor(name)?.name).toBe(rule.name);
  });

  test.each(FIELD_EXAMPLES[rule.name].other)('does not match %s', (name) => {
    expect(fieldRuleFor(name)?.name).not.toBe(rule.name);
  });
});
