import { createInterface } from 'node:readline';
import { withTilde } from '../../clients/folders.js';
import { isTemporary, thisInstallation } from '../../clients/installation.js';
import { save } from '../../clients/save.js';
import { UserError } from '../../user-error.js';
import { WRAP_OPTIONS_HELP } from '../relay/help.js';
import { parseFlags, setupFrom } from '../relay/options.js';
import type { Terminal } from '../terminal.js';
import { EXIT, runCommand } from './command.js';
import { givenFlags } from './flags.js';
import { planFor, type Plan } from './plan.js';
import { fileFlags, selectedConfigs, SELECTION, SELECTION_HELP } from './selection.js';
import { closingLines, listed, NO_FILES, planLines, summaryOf } from './text.js';

const OPTIONS = {
  ...SELECTION,
  undo: { type: 'boolean' },
  yes: { type: 'boolean', short: 'y' },
} as const;

const HELP = `Usage: mcp-spans setup [options]

Finds the stdio servers in your MCP clients' files, shows which it would put behind
mcp-spans wrap, and asks. Run it again after adding a server or moving Node.

Options (those marked * may be repeated):
${SELECTION_HELP}
  --undo               Unwrap
  -y, --yes            Do not ask. Off a terminal, nothing changes without it
  -h, --help           Print this help

The options of wrap go into each entry. Here the defaults are --dir ~/.mcp-spans,
--max-mb 1024, and the entry's key as --service:
${WRAP_OPTIONS_HELP.replace(/ \((?:MCP_SPANS|OTEL)_\w+\)(?:\.\n.*|;.*)?/g, '')}`;

async function isAgreed(question: string): Promise<boolean> {
  process.stdout.write(`${question}? [y/N] `);
  const lines = createInterface({ input: process.stdin });
  const { value = '', done } = (await lines[Symbol.asyncIterator]().next()) as IteratorResult<string, undefined>;
  lines.close();
  if (done) process.stdout.write('\n');
  return /^y(?:es)?$/i.test(value.trim());
}

function nothingToDo(plans: readonly Plan[], undo: boolean): string {
  if (plans.some(({ steps, fault }) => steps.length > 0 || fault)) return 'Nothing to change.';
  const found = undo ? 'No entry is wrapped' : 'Found no MCP server';
  const files = plans.map(({ config }) => withTilde(config.path));
  return files.length > 0 ? `${found} in ${listed(files)}.` : NO_FILES;
}

async function setup(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseFlags(args, OPTIONS);
  if (values.help) return terminal.print(HELP.split('\n')).then(() => EXIT.ok);
  if (positionals.length > 0) throw new UserError('setup takes only options, such as --client, --file and --server.');
  const { undo = false, yes } = values;
  const installation = thisInstallation();
  if (!undo) {
    if (isTemporary(installation)) {
      throw new UserError(
        "This copy is in a launcher's temporary cache, as npx makes, and servers would stop working once that is cleared. Install the package, with npm install --global, and run setup from there.",
      );
    }
    // What `wrap` would refuse must not reach a file.
    await setupFrom(values);
  }
  const wish = { undo, flags: givenFlags(values), installation };
  const plans = selectedConfigs(values).map((config) => planFor(config, wish));
  const pending = plans.filter(({ text }) => text !== undefined);
  const end = async (lines: string[], isBroken = false): Promise<number> => {
    await terminal.print(lines);
    return isBroken || plans.some(({ fault }) => fault) ? EXIT.broken : EXIT.ok;
  };
  await terminal.print(planLines(plans));
  if (pending.length === 0) return end([nothingToDo(plans, undo)]);
  const summary = summaryOf(pending, false);
  if (!yes) {
    const canAsk = process.stdin.isTTY && process.stdout.isTTY;
    if (!canAsk) return end([`Nothing was changed. Add --yes to ${summary.toLowerCase()}.`]);
    if (!(await isAgreed(summary))) return end(['Nothing was changed.']);
  }

  const results = pending.map((plan) => ({ plan, fault: save(plan.config, plan.text!) }));
  const saved = results.filter(({ fault }) => !fault).map(({ plan }) => plan);
  const faults = results.flatMap(({ plan, fault }) => (fault ? `Left ${withTilde(plan.config.path)}: ${fault}.` : []));
  return end([...faults, ...(saved.length > 0 ? closingLines(saved, undo, fileFlags(values)) : [])], faults.length > 0);
}

export const runSetup = (args: string[]): Promise<void> => runCommand((terminal) => setup(args, terminal));
