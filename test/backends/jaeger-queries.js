function fromAnyValue(value) {
  return 'intValue' in value ? Number(value.intValue) : Object.values(value)[0];
}

function toObject(attributes = []) {
  return Object.fromEntries(attributes.map(({ key, value }) => [key, fromAnyValue(value)]));
}

/** The spans that Jaeger holds for a trace, with attributes as plain objects. Arrays come back as JSON text. */
export async function fetchTrace(jaeger, traceId) {
  const response = await fetch(`${jaeger.queryUrl}/api/v3/traces/${traceId}`);
  if (response.status === 404) return [];
  const { result } = await response.json();
  return result.resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans.flatMap(({ scope, spans }) =>
      spans.map((span) => ({
        ...span,
        attributes: toObject(span.attributes),
        events: (span.events ?? []).map(({ name, attributes }) => ({ name, attributes: toObject(attributes) })),
        resource: toObject(resource.attributes),
        scope: scope.name,
      })),
    ),
  );
}

/** Searches as Jaeger's own UI does, since the v3 HTTP API of this release ignores attribute filters. */
export async function searchTraces(jaeger, service, tags = {}) {
  const query = new URLSearchParams({ service, tags: JSON.stringify(tags), limit: '10000' });
  const response = await fetch(`${jaeger.queryUrl}/api/traces?${query}`);
  if (!response.ok) throw new Error(`Jaeger answered ${response.status}: ${await response.text()}`);
  return (await response.json()).data;
}
