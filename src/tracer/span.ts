import {
  SpanKind,
  SpanStatusCode,
  type Attributes,
  type Exception,
  type HrTime,
  type Link,
  type Span,
  type SpanContext,
  type SpanOptions,
  type SpanStatus,
  type TimeInput,
} from '@opentelemetry/api';
import type { EndedSpan, ResourceLike, ScopeLike } from '../processor/span-shapes.js';
import { attributeValueOf, between, isTime, timeOf } from './values.js';

/** Of attributes, of events and of links: OpenTelemetry's default. */
const MOST_OF_EACH = 128;
/** A span is given its resource as it leaves, since the service may be named after it starts. */
const NO_RESOURCE: ResourceLike = { attributes: {} };

/** What the spans of one tracer share. */
export interface SpanSource {
  readonly scope: ScopeLike;
  onEnd(span: PlainSpan): void;
}

/** The attributes of a span, an event or a link. */
class Attributed {
  readonly attributes: Attributes = {};
  droppedAttributesCount = 0;
  #count = 0;

  setAttribute(key: string, given: unknown): this {
    const value = attributeValueOf(given);
    if (value === undefined || !key) return this;
    if (Object.hasOwn(this.attributes, key) || this.#count++ < MOST_OF_EACH) this.attributes[key] = value;
    else this.droppedAttributesCount += 1;
    return this;
  }

  setAttributes(attributes: Attributes | undefined): this {
    for (const key in attributes) this.setAttribute(key, attributes[key]);
    return this;
  }
}

/** A span that is recorded. Once it has ended, it is what a processor reads, and takes no more changes. */
export class PlainSpan extends Attributed implements Span, EndedSpan {
  name: string;
  readonly kind: SpanKind;
  readonly parentSpanContext: SpanContext | undefined;
  readonly startTime: HrTime;
  endTime: HrTime;
  ended = false;
  status: SpanStatus = { code: SpanStatusCode.UNSET };
  readonly events: EndedSpan['events'][number][] = [];
  readonly links: EndedSpan['links'][number][] = [];
  droppedEventsCount = 0;
  droppedLinksCount = 0;
  record: EndedSpan['record'];
  #mayHoldRecord: boolean;
  readonly #source: SpanSource;
  readonly #context: SpanContext;

  constructor(
    source: SpanSource,
    name: string,
    { kind = SpanKind.INTERNAL, startTime, attributes, links = [] }: SpanOptions,
    context: SpanContext,
    parent: SpanContext | undefined,
  ) {
    super();
    this.#source = source;
    this.#context = context;
    this.name = name;
    this.kind = kind;
    this.parentSpanContext = parent;
    this.startTime = this.endTime = timeOf(startTime);
    this.setAttributes(attributes).addLinks(links);
    this.#mayHoldRecord = true;
  }

  get resource(): ResourceLike {
    return NO_RESOURCE;
  }

  get instrumentationScope(): ScopeLike {
    return this.#source.scope;
  }

  get duration(): HrTime {
    return between(this.startTime, this.endTime);
  }

  spanContext(): SpanContext {
    return this.#context;
  }

  isRecording(): boolean {
    return !this.ended;
  }

  override setAttribute(key: string, value: unknown): this {
    this.#mayHoldRecord = false;
    return this.ended ? this : super.setAttribute(key, value);
  }

  /** For the writer of spans: takes a call's record in place of all attributes, unless any was set since the start. */
  holdRecord(record: EndedSpan['record']): boolean {
    if (this.#mayHoldRecord) this.record = record;
    return this.#mayHoldRecord;
  }

  addEvent(name: string, attributesOrTime?: Attributes | TimeInput, time?: TimeInput): this {
    if (isTime(attributesOrTime)) return this.addEvent(name, undefined, time ?? attributesOrTime);
    if (this.ended) return this;
    this.events.push(Object.assign(new Attributed().setAttributes(attributesOrTime), { name, time: timeOf(time) }));
    // The newest stay, as an exception comes last.
    if (this.events.length > MOST_OF_EACH && this.events.shift()) this.droppedEventsCount += 1;
    return this;
  }

  addLink({ context, attributes }: Link): this {
    if (this.ended) return this;
    this.links.push(Object.assign(new Attributed().setAttributes(attributes), { context }));
    if (this.links.length > MOST_OF_EACH && this.links.shift()) this.droppedLinksCount += 1;
    return this;
  }

  addLinks(links: Link[]): this {
    for (const link of links) this.addLink(link);
    return this;
  }

  /** `OK` is final, and only an error has a message. */
  setStatus({ code, message }: SpanStatus): this {
    if (this.ended || code === SpanStatusCode.UNSET || this.status.code === SpanStatusCode.OK) return this;
    this.status = code === SpanStatusCode.ERROR && typeof message === 'string' ? { code, message } : { code };
    return this;
  }

  updateName(name: string): this {
    if (!this.ended) this.name = name;
    return this;
  }

  recordException(exception: Exception, time?: TimeInput): void {
    const thrown = typeof exception === 'string' ? { message: exception } : (exception ?? {});
    const { code, name, message, stack } = thrown as Exclude<Exception, string>;
    const type = code ? String(code) : name;
    const attributes = { 'exception.type': type, 'exception.message': message, 'exception.stacktrace': stack };
    if (type || message) this.addEvent('exception', attributes, time);
  }

  end(time?: TimeInput): void {
    if (this.ended) return;
    this.ended = true;
    this.endTime = timeOf(time);
    if (this.duration[0] < 0) this.endTime = this.startTime;
    this.#source.onEnd(this);
  }
}
