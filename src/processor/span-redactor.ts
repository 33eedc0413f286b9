import type { SpanContext, SpanStatus } from '@opentelemetry/api';
import { isOutcome } from '../methods/outcome.js';
import { withholds } from '../methods/user-rules.js';
import type { Redaction } from '../privacy/redaction.js';
import { ATTR, SCOPE_NAME } from '../telemetry/attributes.js';
import { withVouchedState } from '../telemetry/propagation.js';
import { markProvenance, provenanceOf } from '../telemetry/span-writer.js';
import { AttributeRedactor, type Holder, type StructureRedactor } from './attribute-redactor.js';
import { vouchMcpSpan } from './foreign-mcp-span.js';
import { attributesOf, recordUnder } from './own-record.js';
import type { AttributeMap, EndedSpan, ResourceLike, ScopeLike } from './span-shapes.js';
import { startsAsSql, withoutLiterals } from './statements.js';

const LONGEST_NAME = 256;
const NO_ATTRIBUTES: AttributeMap = {};

/** Makes the plain copy of a span that is safe to export. The original is not touched. */
export class SpanRedactor {
  readonly #rules: Redaction;
  readonly #structure: StructureRedactor | undefined;
  readonly #attributes: AttributeRedactor;
  // Exporters group spans by the identity of these two, so each original gets one copy.
  readonly #resources = new WeakMap<ResourceLike, ResourceLike>();
  readonly #scopes = new WeakMap<ScopeLike, ScopeLike>();

  constructor(rules: Redaction, redactStructure: StructureRedactor | undefined) {
    this.#rules = rules;
    this.#structure = redactStructure;
    this.#attributes = new AttributeRedactor(rules, redactStructure);
  }

  redact(span: EndedSpan): EndedSpan {
    const origin = provenanceOf(span);
    const own = origin && { written: origin.record, allowed: recordUnder(origin, this.#rules, this.#structure) };
    // A record that may leave whole need not be spelled out and checked.
    const record = span.record === own?.allowed ? span.record : undefined;
    const given = record ? NO_ATTRIBUTES : attributesOf(span);
    const isMcp = record !== undefined || ATTR.method in given;
    const isForeignMcp = isMcp && span.instrumentationScope.name !== SCOPE_NAME;
    const { name, attributes } = isForeignMcp
      ? vouchMcpSpan(span, this.#rules)
      : { name: span.name, attributes: given };
    const spanContext = this.#context(span.spanContext());
    const tool = record?.tool ?? attributes[ATTR.tool];
    const holder: Holder = { isMcp, tool: typeof tool === 'string' ? tool : undefined };
    const copy: EndedSpan = {
      name: this.#name(name),
      kind: span.kind,
      spanContext: () => spanContext,
      parentSpanContext: span.parentSpanContext && this.#context(span.parentSpanContext),
      startTime: span.startTime,
      endTime: span.endTime,
      duration: span.duration,
      ended: span.ended,
      status: this.#status(span.status, holder),
      attributes: record ? attributes : this.#attributes.redact(attributes, { isMcp, tool: holder.tool, own }),
      events: span.events.map((event) => ({
        name: isMcp ? this.#attributes.values.maskUnlessProse(event.name, LONGEST_NAME) : this.#name(event.name),
        time: event.time,
        attributes: this.#attributes.redact(event.attributes, holder),
        droppedAttributesCount: event.droppedAttributesCount,
      })),
      links: span.links.map((link) => ({
        context: this.#context(link.context),
        attributes: this.#attributes.redact(link.attributes, holder),
        droppedAttributesCount: link.droppedAttributesCount,
      })),
      resource: this.resource(span.resource),
      instrumentationScope: this.#scope(span.instrumentationScope),
      droppedAttributesCount: span.droppedAttributesCount,
      droppedEventsCount: span.droppedEventsCount,
      droppedLinksCount: span.droppedLinksCount,
    };
    if (record) copy.record = record;
    // A further redactor takes the copy as ours too.
    if (own)
      markProvenance(
        copy,
        own.allowed === own.written ? origin : { ...origin, record: own.allowed, rules: this.#rules },
      );
    return copy;
  }

  /** Detectors may still be running, so attributes are read when the exporter asks for them. */
  resource(original: ResourceLike): ResourceLike {
    let copy = this.#resources.get(original);
    if (copy) return copy;
    let settled: ResourceLike['attributes'] | undefined;
    const redacted = (): ResourceLike['attributes'] => {
      const attributes = settled ?? this.#attributes.redact(original.attributes);
      if (!original.asyncAttributesPending) settled = attributes;
      return attributes;
    };
    copy = {
      get attributes(): ResourceLike['attributes'] {
        return redacted();
      },
      get asyncAttributesPending(): boolean | undefined {
        return original.asyncAttributesPending;
      },
      schemaUrl: original.schemaUrl && this.#name(original.schemaUrl),
      waitForAsyncAttributes: async () => original.waitForAsyncAttributes?.(),
    };
    this.#resources.set(original, copy);
    return copy;
  }

  #scope(original: ScopeLike): ScopeLike {
    let copy = this.#scopes.get(original);
    if (copy) return copy;
    copy = {
      name: this.#name(original.name),
      version: original.version && this.#name(original.version),
      schemaUrl: original.schemaUrl && this.#name(original.schemaUrl),
      ...(original.attributes && { attributes: this.#attributes.redact(original.attributes) }),
    };
    this.#scopes.set(original, copy);
    return copy;
  }

  #name(name: string): string {
    const text = startsAsSql(name) ? withoutLiterals(name.slice(0, 16 * LONGEST_NAME)) : name;
    return text.length <= LONGEST_NAME
      ? this.#rules.maskName(text)
      : this.#attributes.values.maskText(text, LONGEST_NAME);
  }

  #context(original: SpanContext): SpanContext {
    return withVouchedState(original, this.#rules);
  }

  /** On an MCP span, error text quotes the caller or the tool's data. */
  #status({ code, message }: SpanStatus, { isMcp, tool }: Holder): SpanStatus {
    if (!message) return { code };
    if (isMcp) return message === 'error' || isOutcome(message) ? { code, message } : { code };
    const isWithheld = this.#rules.allowedFields || withholds(this.#rules, tool, 'result');
    return isWithheld ? { code } : { code, message: this.#attributes.values.maskWording(message) };
  }
}
