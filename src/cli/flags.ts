import { parseArgs, type ParseArgsConfig } from 'node:util';
import { flag, type Given, type Parameters } from '../report/queries/parameter.js';
import { reasonOf, UserError } from '../user-error.js';

export function flagOf(name: string): string {
  return `--${name.replaceAll('_', '-')}`;
}

export const JSON_FLAG = { json: flag('Print JSON') };

export interface CommandLine {
  /** By the parameters' names. */
  readonly given: Given;
  readonly positionals: string[];
  readonly wantsHelp: boolean;
}

/** A flag for each parameter but those that are required, which are positional. */
export function parseFlags(args: string[], parameters: Parameters): CommandLine {
  const flags = Object.entries(parameters).filter(([, { isRequired }]) => !isRequired);
  const options: NonNullable<ParseArgsConfig['options']> = { help: { type: 'boolean', short: 'h' } };
  for (const [name, { type, isRepeatable = false }] of flags) {
    options[flagOf(name).slice(2)] = { type: type === 'flag' ? 'boolean' : 'string', multiple: isRepeatable };
  }
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const { help, ...rest } = values;
    const given = Object.fromEntries(Object.entries(rest).map(([name, value]) => [name.replaceAll('-', '_'), value]));
    return { given, positionals, wantsHelp: help === true };
  } catch (error) {
    throw new UserError(`${reasonOf(error).split(/\.\s/)[0]}. See --help.`);
  }
}

export function givenFor(parameters: Parameters, given: Given): Given {
  return Object.fromEntries(Object.entries(given).filter(([name]) => Object.hasOwn(parameters, name)));
}
