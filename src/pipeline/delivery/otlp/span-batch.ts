import type { Resource } from '@opentelemetry/resources';
import type { EndedSpan } from '../../../processor/span-shapes.js';
import { guard } from '../../../telemetry/diagnostics.js';
import { resourceJson, scopeJson, spanJson } from './span-json.js';
import type { EncodedSpans } from '../thread/messages.js';

interface Encoding {
  readonly spans: EncodedSpans;
  /** A span that cannot be encoded is left out. */
  readonly count: number;
  readonly characters: number;
}

const headings = new WeakMap<object, string>();

function headingOf<T extends object>(owner: T, write: (owner: T) => string): string {
  let heading = headings.get(owner);
  if (heading === undefined) headings.set(owner, (heading = write(owner)));
  return heading;
}

/** Redacted spans that leave together. They are encoded once, however many destinations need that. */
export class SpanBatch {
  #encoding: Encoding | undefined;

  constructor(
    readonly spans: readonly EndedSpan[],
    readonly resource: Resource,
  ) {}

  get encoding(): Encoding {
    return (this.#encoding ??= this.#encode());
  }

  #encode(): Encoding {
    const byScope = new Map<string, string[]>();
    let [count, characters] = [0, 0];
    for (const span of this.spans) {
      const json = guard('encoding a span', () => spanJson(span));
      if (json === undefined) continue;
      const scope = headingOf(span.instrumentationScope, scopeJson);
      const group = byScope.get(scope);
      if (group) group.push(json);
      else byScope.set(scope, [json]);
      count += 1;
      characters += json.length;
    }
    const resource = headingOf(this.resource, ({ attributes }) => resourceJson(attributes));
    return { spans: { resource, byScope }, count, characters };
  }
}
