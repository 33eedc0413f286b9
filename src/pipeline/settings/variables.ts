import { warnOnce } from '../../telemetry/diagnostics.js';

export type Variables = Readonly<Record<string, string | undefined>>;

const WHOLE_NUMBER = /^\d{1,9}$/;

/** Reads environment variables, and says what it cannot use. Values stay out of those lines, as one may be a secret. */
export class VariableReader {
  readonly #variables: Variables;
  readonly #asked = new Set<string>();

  constructor(variables: Variables) {
    this.#variables = variables;
  }

  /** Those that are set, and that nothing has asked for. */
  get unread(): string[] {
    return Object.keys(this.#variables).filter((name) => !this.#asked.has(name) && this.#variables[name]?.trim());
  }

  text(name: string): string | undefined {
    this.#asked.add(name);
    return this.#variables[name]?.trim() || undefined;
  }

  /** `parse` throws or gives nothing for a value that it cannot use. */
  parsed<T>(name: string, expected: string, parse: (text: string) => T | undefined): T | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    try {
      const value = parse(text);
      if (value !== undefined) return value;
    } catch {
      // Reported below.
    }
    warnOnce(`${name} is not used: it must be ${expected}`);
    return undefined;
  }

  choice<T extends string>(name: string, choices: readonly T[]): T | undefined {
    return this.parsed(name, choices.join(' or '), (text) => choices.find((choice) => choice === text.toLowerCase()));
  }

  milliseconds(name: string, least: number): number | undefined {
    return this.parsed(name, `a whole number of milliseconds, ${least} or more`, (text) =>
      WHOLE_NUMBER.test(text) && Number(text) >= least ? Number(text) : undefined,
    );
  }

  list(name: string): string[] {
    const members = this.text(name)?.split(',') ?? [];
    return members.map((member) => member.trim()).filter((member) => member !== '');
  }

  /** One bad pair spares the others. */
  pairs(name: string, accepts: (key: string, value: string) => boolean = () => true): Record<string, string> {
    const entries = this.list(name).flatMap((pair, place) => {
      try {
        const at = pair.indexOf('=');
        const entry = [pair.slice(0, at), pair.slice(at + 1)].map((part) => decodeURIComponent(part.trim()));
        if (at < 1 || !accepts(entry[0]!, entry[1]!)) throw new SyntaxError('not a pair');
        return [entry as [string, string]];
      } catch {
        warnOnce(`entry ${place + 1} of ${name} is not used: it must be a valid key=value pair, percent-encoded`);
        return [];
      }
    });
    return Object.fromEntries(entries);
  }
}
