import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { spansAsJson, type SpanText } from '../otlp/json-request.js';
import { codeOf, type Result, type Sink } from '../sink.js';
import { tidy, type SpanFolder } from './retention.js';

/**
 * Shares of the cap. A writer measures the folder before each `step` that it writes, and leaves `headroom` for the steps
 * of eight others. Files are deleted whole, so each holds only a small part.
 */
const SHARE = { file: 1 / 16, step: 1 / 128, headroom: 1 / 16 };

/** The span folder. Each process writes files of its own, so writers need no lock, and none holds more than a day. */
export class FolderSink implements Sink<SpanText> {
  readonly mostInFlight = 1;
  readonly #folder: SpanFolder;
  #file = { path: '', day: '', bytes: 0, mayEndMidLine: false };
  /** What may be written before the folder is measured again. */
  #allowance: number;

  constructor(folder: SpanFolder) {
    this.#folder = folder;
    this.#allowance = folder.mostBytes === Infinity ? Infinity : 0;
  }

  async deliver(spans: SpanText[]): Promise<Result> {
    const { mostBytes } = this.#folder;
    const line = Buffer.from(`${spansAsJson(spans)}\n`);
    const step = mostBytes * SHARE.step;
    if (line.length > (spans.length > 1 ? step : mostBytes)) {
      return { is: 'too large', cause: 'larger than MCP_SPANS_MAX_MB' };
    }
    let hasRoom = true;
    if (line.length > this.#allowance) {
      this.#allowance = Math.max(step, line.length);
      hasRoom = tidy(this.#folder, this.#allowance + mostBytes * SHARE.headroom);
    }
    this.#allowance -= line.length;
    try {
      this.#append(line);
    } catch (error) {
      return { is: 'refused', cause: codeOf(error) };
    }
    return {
      is: 'delivered',
      ...(!hasRoom && { remark: 'it is over MCP_SPANS_MAX_MB, and old files cannot be deleted' }),
    };
  }

  #append(line: Buffer): void {
    const { path: folder, mostBytes } = this.#folder;
    const day = new Date().toISOString().slice(0, 10);
    const isFull = this.#file.bytes + line.length > mostBytes * SHARE.file;
    // A name that was deleted is not used again, as a reader that follows the folder remembers its place in each file.
    if (day !== this.#file.day || isFull || !existsSync(this.#file.path)) {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const name = `mcp-spans-${day}-${process.pid}-${crypto.randomUUID().slice(0, 8)}.jsonl`;
      this.#file = { path: join(folder, name), day, bytes: 0, mayEndMidLine: false };
    }
    const file = this.#file;
    if (file.mayEndMidLine) appendFileSync(file.path, '\n');
    file.mayEndMidLine = true;
    appendFileSync(file.path, line, { mode: 0o600 });
    file.mayEndMidLine = false;
    file.bytes += line.length;
  }
}
