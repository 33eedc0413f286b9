import { CallTable } from './call-table.js';
import { isWhole, toolOf, type Call } from './call.js';
import { Catalogue } from './catalogue.js';
import type { Collector, TrafficJob } from './collector.js';
import { NumberColumn } from './columns.js';
import { matches } from './filter.js';
import { localTraceOf } from './fingerprint.js';
import type { Span } from './input/span.js';
import { ReadTable } from './reads.js';
import { Samples } from './samples.js';

interface Share {
  readonly table: unknown[];
  readonly resources: unknown[];
  readonly prompts: unknown[];
  readonly catalogue: ReturnType<Catalogue['share']>;
  readonly tracesBegunLocally: ReturnType<NumberColumn['share']>;
  readonly samples: Call[];
}

/** Keeps a little of every call, for `report` and `compare`. */
export class TrafficCollector implements Collector<Share> {
  readonly job: TrafficJob;
  readonly table = new CallTable();
  readonly resources = new ReadTable();
  readonly prompts = new ReadTable();
  readonly catalogue: Catalogue;
  readonly tracesBegunLocally = new NumberColumn();
  readonly samples = new Samples();

  constructor(job: TrafficJob) {
    this.job = job;
    this.catalogue = new Catalogue(job.filter);
  }

  addCall(call: Call): void {
    const selected = matches(this.job.filter, call, toolOf(call));
    this.table.add(call, selected);
    this.catalogue.addCall(call);
    if (selected && this.job.withSamples) this.samples.offer(call);
  }

  addOther(span: Span): void {
    if (!isWhole(span)) return;
    if (span.method === 'tools/list') this.catalogue.addListing(span);
    if (span.method === undefined && !span.parentSpanId) this.tracesBegunLocally.push(localTraceOf(span));
    if (span.outcome === undefined || !matches(this.job.filter, span, undefined)) return;
    if (span.method === 'resources/read') this.resources.add(span, span.resourceUri);
    if (span.method === 'prompts/get') this.prompts.add(span, span.prompt);
  }

  share(): Share {
    return {
      table: this.table.share(),
      resources: this.resources.share(),
      prompts: this.prompts.share(),
      catalogue: this.catalogue.share(),
      tracesBegunLocally: this.tracesBegunLocally.share(),
      samples: this.samples.all(),
    };
  }

  merge(share: Share): void {
    this.table.merge(share.table);
    this.resources.merge(share.resources);
    this.prompts.merge(share.prompts);
    this.catalogue.merge(share.catalogue);
    this.tracesBegunLocally.merge(share.tracesBegunLocally);
    for (const call of share.samples) this.samples.offer(call);
  }
}
