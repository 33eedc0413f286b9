import { UserError } from '../../user-error.js';
import type { Spelling } from '../view/context.js';

/** All that a flag, a line of help, a URL parameter or a JSON Schema needs to know. */
export interface Parameter<Value = unknown> {
  readonly type: 'text' | 'integer' | 'flag';
  /** One line, without a full stop. */
  readonly description: string;
  /** Stands for the value in help. */
  readonly placeholder?: string;
  readonly choices?: readonly string[];
  /** The largest integer that has an effect. */
  readonly most?: number;
  readonly isRepeatable?: boolean;
  /** On the command line it then comes last, with no flag. */
  readonly isRequired?: boolean;
  /** Throws a `UserError` that calls the parameter by `label`. */
  readonly parse: (text: string, label: string) => Value;
}

export type Parameters = Readonly<Record<string, Parameter>>;

export type Arguments<Own extends Parameters> = {
  readonly [Name in keyof Own]: Own[Name] extends { isRepeatable: true }
    ? readonly ReturnType<Own[Name]['parse']>[] | undefined
    : ReturnType<Own[Name]['parse']> | (Own[Name] extends { isRequired: true } ? never : undefined);
};

/** By the parameters' names: texts, numbers and booleans, or lists of them, as flags, a URL or JSON give them. */
export type Given = Readonly<Record<string, unknown>>;

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const AGE = /^(\d+(?:\.\d+)?)([smhdw])$/;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/;

export function readArguments<Own extends Parameters>(parameters: Own, given: Given, spell: Spelling): Arguments<Own> {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(parameters, name));
  if (unknown !== undefined) {
    throw new UserError(
      `${spell(unknown)} is not one of the parameters: ${Object.keys(parameters).map(spell).join(', ')}.`,
    );
  }
  const read = ([name, { isRepeatable, isRequired, description, parse }]: [string, Parameter]): [string, unknown] => {
    const label = spell(name);
    const values = valuesIn(given[name]).map((value) => {
      if (['string', 'number', 'boolean'].includes(typeof value)) return parse(String(value), label);
      throw new UserError(`${label} takes no object and no list of lists.`);
    });
    if (values.length === 0 && isRequired) throw new UserError(`${label} is missing. ${description}.`);
    if (values.length > 1 && !isRepeatable) throw new UserError(`${label} takes one value.`);
    return [name, isRepeatable && values.length > 0 ? values : values[0]];
  };
  return Object.fromEntries(Object.entries(parameters).map(read)) as Arguments<Own>;
}

export function valuesIn(given: unknown): unknown[] {
  return [given ?? []].flat();
}

export function jsonSchemaOf(parameters: Parameters): {
  type: 'object';
  properties: Record<string, object>;
  required: string[];
  additionalProperties: false;
} {
  const schemaOf = ({ type, description, choices, most, isRepeatable }: Parameter): object => {
    const limits = { ...(choices && { enum: choices }), ...(most !== undefined && { maximum: most }) };
    const one = { type: { text: 'string', integer: 'integer', flag: 'boolean' }[type], ...limits };
    return { ...(isRepeatable ? { type: 'array', items: one } : one), description };
  };
  const entries = Object.entries(parameters);
  return {
    type: 'object',
    properties: Object.fromEntries(entries.map(([name, parameter]) => [name, schemaOf(parameter)])),
    required: entries.filter(([, { isRequired }]) => isRequired).map(([name]) => name),
    additionalProperties: false,
  };
}

export function text(placeholder: string, description: string): Parameter<string> {
  return { type: 'text', placeholder, description, parse: (given) => given };
}

export function repeatable<Value>(parameter: Parameter<Value>): Parameter<Value> & { isRepeatable: true } {
  return { ...parameter, isRepeatable: true };
}

export function required<Value>(parameter: Parameter<Value>): Parameter<Value> & { isRequired: true } {
  return { ...parameter, isRequired: true };
}

export function choice(description: string, choices: readonly string[]): Parameter<string> {
  const parse = (given: string, label: string): string => {
    if (choices.includes(given)) return given;
    throw new UserError(`${label} "${given}" is not one of ${choices.join(', ')}.`);
  };
  return { ...text('name', description), choices, parse };
}

export function flag(description: string): Parameter<boolean> {
  const parse = (given: string, label: string): boolean => {
    // A URL may name it with no value.
    if (['true', 'false', ''].includes(given)) return given !== 'false';
    throw new UserError(`${label} takes true or false, not "${given}".`);
  };
  return { type: 'flag', description, parse };
}

export function integer(
  placeholder: string,
  description: string,
  pattern: RegExp,
  expected: string,
): Parameter<number> {
  const parse = (given: string, label: string): number => {
    if (pattern.test(given)) return Number(given);
    throw new UserError(`${label} takes ${expected}, not "${given}".`);
  };
  return { type: 'integer', placeholder, description, parse };
}

/** A time with no zone is UTC, as are the times in answers. */
export function time(description: string): Parameter<number> {
  const parse = (given: string, label: string): number => {
    const [, amount, unit = ''] = AGE.exec(given) ?? [];
    if (amount) return Date.now() - Math.round(Number(amount) * (UNIT_MS[unit] as number));

    const [, day, clock = '00:00', zone = 'Z'] = ISO_TIME.exec(given) ?? [];
    const timeMs = day ? Date.parse(`${day}T${clock}${zone}`) : NaN;
    // Date.parse alone would take February 30 for a day in March.
    if (day && !Number.isNaN(timeMs) && new Date(day).toISOString().startsWith(day)) return timeMs;
    throw new UserError(
      `${label} takes an age (30m, 12h, 7d) or a time (2026-03-01, 2026-03-01T09:30Z), not "${given}".`,
    );
  };
  return { type: 'text', placeholder: 'time', description, parse };
}
