/** Pieces of OTLP JSON. The first two are the members of their objects, without the braces. */
export interface SpanText {
  readonly resource: string;
  readonly scope: string;
  readonly span: string;
}

/** The most that `spansAsJson` puts around one span. */
export const FRAME_BYTES = '{"resourceSpans":[{,"scopeSpans":[{,"spans":[]}]}]}'.length;

export function groupsOf(spans: readonly SpanText[], key: 'resource' | 'scope'): [string, SpanText[]][] {
  const groups = new Map<string, SpanText[]>();
  for (const span of spans) {
    const group = groups.get(span[key]);
    if (group) group.push(span);
    else groups.set(span[key], [span]);
  }
  return [...groups];
}

export function spansAsJson(spans: readonly SpanText[]): string {
  const resources = groupsOf(spans, 'resource').map(([resource, ofResource]) => {
    const scopes = groupsOf(ofResource, 'scope').map(
      ([scope, ofScope]) => `{${scope},"spans":[${ofScope.map(({ span }) => span).join()}]}`,
    );
    return `{${resource},"scopeSpans":[${scopes.join()}]}`;
  });
  return `{"resourceSpans":[${resources.join()}]}`;
}
