import { FILTERS } from '../report/queries/filters.js';
import type { Parameters } from '../report/queries/parameter.js';
import { flagOf } from './flags.js';
import { SOURCES_HELP } from './sources.js';

const COLUMNS = { flag: 22, all: 90 };

export function commandHelp(usage: string, about: string, options: Parameters): string[] {
  return [
    `Usage: mcp-spans ${usage}`,
    '',
    ...about.split('\n'),
    '',
    'Options (those marked * may be repeated):',
    ...flagLines(options),
    ...entry('-h, --help', 'Print this help'),
    '',
    'Filters:',
    ...flagLines(FILTERS),
    '',
    ...SOURCES_HELP.split('\n'),
  ];
}

export function mainHelp(reading: readonly (readonly [usage: string, summary: string])[]): string[] {
  return [
    'Usage: mcp-spans <command> [options]',
    '',
    'Read spans:',
    ...reading.flatMap(([usage, summary]) => entry(usage, summary)),
    '',
    'Record them:',
    ...entry('setup', 'Trace the stdio servers of your MCP clients, or --undo that'),
    ...entry('doctor', "Say why a client's servers give no spans"),
    ...entry('wrap -- <command>', 'Trace a stdio MCP server, in any language'),
    ...entry('proxy --to <url>', 'Trace an MCP server on HTTP'),
    '',
    ...SOURCES_HELP.split('\n'),
    '',
    'Run mcp-spans <command> --help for its options, or mcp-spans --version.',
  ];
}

function flagLines(parameters: Parameters): string[] {
  return Object.entries(parameters).flatMap(
    ([name, { placeholder, description, choices, isRepeatable, isRequired }]) => {
      const flag = [flagOf(name), placeholder && `<${placeholder}>`, isRepeatable && '*'].filter(Boolean).join(' ');
      return isRequired ? [] : entry(flag, choices ? `${description}: ${choices.join(', ')}` : description);
    },
  );
}

function entry(term: string, meaning: string): string[] {
  const lines = meaning.match(new RegExp(`\\S.{0,${COLUMNS.all - COLUMNS.flag - 5}}(?= |$)`, 'g')) ?? [];
  return lines.map((line, index) => `  ${(index === 0 ? term : '').padEnd(COLUMNS.flag)}  ${line}`);
}
