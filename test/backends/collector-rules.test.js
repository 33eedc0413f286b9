import { describe, expect, test } from 'vitest';
import { FIELD_EXAMPLES } from '../../dist/privacy/examples/field-examples.js';
import { VALUE_EXAMPLES } from '../../dist/privacy/examples/value-examples.js';
import { fieldRuleFor } from '../../dist/privacy/fields/classify-field.js';
import { termsIn } from '../../dist/privacy/fields/field-kinds.js';
import { verdictOn } from '../../dist/privacy/fields/field-verdict.js';
import { isMarker } from '../../dist/privacy/markers.js';
import { FIELD_RULES, VALUE_RULES } from '../../dist/privacy/rules.js';
import { sendTrace } from './otlp.js';
import { arrived, throughCollector, useStack } from './stack.js';

const stack = useStack();

/** Every place in a span that can hold text. */
const PLACES = {
  'span name': (text) => ({ name: `tools/call ${text}` }),
  attribute: (text) => ({ attributes: { fact: text } }),
  'attribute name': (text) => ({ attributes: { [text]: 1 } }),
  array: (text) => ({ attributes: { fact: ['first', text] } }),
  map: (text) => ({ attributes: { fact: { inner: [text] } } }),
  'event name': (text) => ({ events: [{ name: text }] }),
  'event attribute': (text) => ({ events: [{ attributes: { fact: text } }] }),
  'status message': (text) => ({ status: { code: 2, message: text } }),
  'trace state': (text) => ({ traceState: `vendor=${text}` }),
  'link attribute': (text) => ({ links: [{ attributes: { fact: text } }] }),
  'link trace state': (text) => ({ links: [{ traceState: `vendor=${text}` }] }),
  resource: (text) => ({ resource: { fact: text } }),
  'scope name': (text) => ({ scope: { name: text } }),
  'scope version': (text) => ({ scope: { version: text } }),
  'scope attribute': (text) => ({ scope: { attributes: { fact: text } } }),
  'schema URL': (text) => ({ schemaUrl: text }),
  'handler’s attribute on our span': (text) => ({ scope: { name: 'mcp-spans' }, attributes: { fact: text } }),
};

test.each(Object.keys(PLACES))('without the Collector, text in the %s is seen on the wire', async (place) => {
  const canary = `canary-${place.replace(/\W/g, '-')}-end`;
  const { traceId } = await sendTrace(stack.tap.url, [PLACES[place](canary)]);
  await arrived(stack.jaeger, traceId, 1);
  expect(stack.tap.text()).toContain(canary);
});

describe.each(VALUE_RULES)('value rule: $name', (rule) => {
  const { masked, kept } = VALUE_EXAMPLES[rule.name];

  test('its examples are removed from every place', async () => {
    for (const [text, gone = text] of masked) {
      const planted = Object.values(PLACES).map((place) => place(text));
      const { spans, wire } = await throughCollector(stack, planted);
      expect(JSON.stringify(spans)).not.toContain(gone);
      expect(wire).not.toContain(gone);
    }
  });

  test('its counter-examples stay', async () => {
    const { spans } = await throughCollector(stack, kept.map(PLACES.attribute));
    expect(spans.map(({ attributes }) => attributes.fact)).toEqual(kept);
  });
});

/** No value rule matches it, and it is no count, identifier or code, so its field's name alone decides. */
const VALUE = 'Odile Marlowe';

/** An attribute with any other name is deleted. */
const isAttributeName = (name) => /^[\p{L}\p{N}_./-]+$/u.test(name);

async function expectLibraryVerdicts(names) {
  const { spans } = await throughCollector(
    stack,
    names.map((name) => ({ attributes: { [name]: VALUE } })),
  );
  // A name such as `lab_result` or `pregnancy` is deleted with its value, as a body's or as a word of health.
  const actual = names.map((name, index) => [name, spans[index].attributes[name] ?? '[redacted]']);
  const expected = names.map((name) => {
    const verdict = verdictOn(fieldRuleFor(name)?.kind ?? 'neutral', VALUE);
    return [name, isMarker(verdict) ? verdict : VALUE];
  });
  expect(Object.fromEntries(actual)).toEqual(Object.fromEntries(expected));
}

describe.each(FIELD_RULES)('field rule: $name', ({ name, terms }) => {
  const examples = FIELD_EXAMPLES[name];
  test('its examples and counter-examples get the library’s verdict', async () => {
    await expectLibraryVerdicts([...examples.match, ...examples.other].filter(isAttributeName));
  });

  test('so does each of its terms, in four styles', async () => {
    const styles = (term) => [
      term,
      `app.${term}`,
      `X_${term.toUpperCase()}`,
      `my${term.replace(/^./, (first) => first.toUpperCase())}`,
    ];
    await expectLibraryVerdicts(Object.values(terms).flatMap(termsIn).filter(isAttributeName).flatMap(styles));
  });
});
