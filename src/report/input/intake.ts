import { isReadable, recordsCall, type Call } from '../call.js';
import type { Collector } from '../collector.js';
import { endsTask, joinTasks } from '../tasks.js';
import { Abridger } from './abridger.js';
import { documentsIn } from './documents.js';
import { spansOf } from './formats.js';
import type { Span } from './span.js';

/** What one block of a file held. Its lines count from 1. */
export interface BlockSummary {
  lines: number;
  spans: number;
  hasExport: boolean;
  hasOtherJson: boolean;
  damagedLines: number;
  firstDamagedLine?: number;
}

export interface IntakeShare {
  readonly usable: number;
  readonly unreadable: number;
  readonly tasks: readonly Call[];
  readonly collected: unknown;
}

/** Sorts the spans that one thread reads, and hands them to its collector. */
export class Intake {
  /** Spans that a command can say something about. */
  usable = 0;
  unreadable = 0;
  readonly collector: Collector;
  readonly #abridger: Abridger;
  /** Held until all is read, since a task's end may be in any file. */
  #tasks: Call[] = [];

  constructor(collector: Collector) {
    this.collector = collector;
    this.#abridger = new Abridger(collector.job.kind === 'selection' || collector.job.withSamples);
  }

  addBlock(block: Buffer): BlockSummary {
    const summary: BlockSummary = { lines: 0, spans: 0, hasExport: false, hasOtherJson: false, damagedLines: 0 };
    for (const piece of documentsIn(block, this.#abridger)) {
      if ('document' in piece) {
        const spans = spansOf(piece.document, this.#abridger);
        if (spans) this.addSpans(spans);
        summary.spans += spans?.length ?? 0;
        summary[spans ? 'hasExport' : 'hasOtherJson'] = true;
      } else if ('damagedLines' in piece) {
        summary.damagedLines += piece.damagedLines;
        summary.firstDamagedLine ??= piece.firstLine;
      } else summary.lines = piece.lines;
    }
    return summary;
  }

  addSpans(spans: readonly Span[]): void {
    for (const span of spans) {
      if (recordsCall(span)) this.#addCall(span);
      else if (span.kind === 'server') this.#addOther(span);
    }
  }

  share(): IntakeShare {
    return { usable: this.usable, unreadable: this.unreadable, tasks: this.#tasks, collected: this.collector.share() };
  }

  merge({ usable, unreadable, tasks, collected }: IntakeShare): void {
    this.usable += usable;
    this.unreadable += unreadable;
    this.#tasks = this.#tasks.concat(tasks);
    this.collector.merge(collected);
  }

  /** Returns how many tasks had no end among the spans. */
  releaseTasks(): number {
    const { calls, unfinished } = joinTasks(this.#tasks.splice(0));
    for (const call of calls) this.collector.addCall(call);
    return unfinished;
  }

  #addCall(span: Span): void {
    if (!isReadable(span)) return void (this.unreadable += 1);
    this.usable += 1;
    if (span.taskId === undefined) this.collector.addCall(span);
    else this.#tasks.push(span);
  }

  #addOther(span: Span): void {
    if (span.outcome !== undefined || span.toolNames !== undefined) this.usable += 1;
    if (endsTask(span)) this.#tasks.push(span);
    else this.collector.addOther(span);
  }
}
