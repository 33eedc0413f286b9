import { parseArgs } from 'node:util';
import { jsonLines } from '../../report/format.js';
import { reasonOf, UserError } from '../../user-error.js';
import { EXIT, runCommand } from '../setup/command.js';
import { fileFlags, selectedConfigs, SELECTION, SELECTION_HELP } from '../setup/selection.js';
import type { Terminal } from '../terminal.js';
import { diagnose } from './diagnosis.js';
import { diagnosisJson, diagnosisLines } from './print.js';

const OPTIONS = {
  ...SELECTION,
  start: { type: 'boolean', default: false },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

const HELP = `Usage: mcp-spans doctor [options]

Says why you see no spans: for each server in your MCP clients' files, whether it is
wrapped, whether its paths exist, and its last call or failed connection; and whether
the folder and the endpoint take spans. Exits with 1 if something is broken.

Options (those marked * may be repeated):
${SELECTION_HELP}
  --start              Also start each server, try a handshake, and show the stderr
                       of one that fails. No span is stored
  --json               Print JSON
  -h, --help           Print this help`;

function optionsIn(args: string[]): ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'] {
  try {
    return parseArgs({ args, options: OPTIONS }).values;
  } catch (error) {
    throw new UserError(`${reasonOf(error).split(/\.\s/)[0]}. See --help.`);
  }
}

async function doctor(args: string[], terminal: Terminal): Promise<number> {
  const options = optionsIn(args);
  if (options.help) return terminal.print(HELP.split('\n')).then(() => EXIT.ok);
  const diagnosis = await diagnose(selectedConfigs(options), options.start, terminal);
  await terminal.print(
    options.json ? jsonLines(diagnosisJson(diagnosis)) : diagnosisLines(diagnosis, fileFlags(options)),
  );
  return diagnosis.ok ? EXIT.ok : EXIT.broken;
}

export const runDoctor = (args: string[]): Promise<void> => runCommand((terminal) => doctor(args, terminal));
