import { LIMITS } from './limits.js';

/** JSON as it stands inside this many strings. */
function escaped(json: string, depth: number): string {
  return depth === 0 ? json : escaped(JSON.stringify(json).slice(1, -1), depth - 1);
}

/** One text for each depth at which JSON may stand inside strings. */
export function atEveryDepth(json: string): readonly string[] {
  const texts = [json];
  while (texts.length <= LIMITS.embeddings) texts.push(escaped(texts.at(-1)!, 1));
  return texts;
}

const QUOTES = atEveryDepth('"');
const NEEDS_NO_ESCAPE = /^[ !#-[\]-~]*$/;

/** JSON text that is written once, from left to right, with the escapes of the strings that it stands in. */
export class JsonOutput {
  text = '';
  /** How many strings the next part stands in. */
  depth = 0;
  #toClose = 0;

  /** How long the text will be once all that is open has been closed. */
  get closedLength(): number {
    return this.text.length + this.#toClose;
  }

  /** For commas, numbers and whatever else has no quotes. */
  add(json: string): void {
    this.text += json;
  }

  addString(text: string): void {
    if (NEEDS_NO_ESCAPE.test(text)) this.addVerbatim(text);
    else this.text += escaped(JSON.stringify(text), this.depth);
  }

  /** For a string that JSON need not escape. */
  addVerbatim(text: string): void {
    const quote = QUOTES[this.depth]!;
    this.text += quote + text + quote;
  }

  open(opening: string): void {
    this.text += opening;
    this.#toClose += opening.length;
  }

  close(closing: string): void {
    this.text += closing;
    this.#toClose -= closing.length;
  }

  openString(): void {
    this.open(QUOTES[this.depth++]!);
  }

  closeString(): void {
    this.close(QUOTES[--this.depth]!);
  }
}
