import { FILTERS, readFilter } from '../report/queries/filters.js';
import { flag, readArguments } from '../report/queries/parameter.js';
import { UserError } from '../user-error.js';
import { EXIT, type Command } from './command.js';
import { flagOf, givenFor, parseFlags } from './flags.js';
import { commandHelp } from './help.js';
import { noSpansYet, openSources, SOURCE_FLAGS } from './sources.js';

const FLAGS = { bodies: flag('Give the model scrubbed arguments and results too'), ...SOURCE_FLAGS };

const ABOUT = `Serves the log over stdio as six read-only MCP tools, so that an agent can ask why
a call failed. Filters hold for every tool: a call outside them is not found.`;

export const mcp: Command = {
  usage: 'mcp [source]',
  summary: 'The same questions as MCP tools, for an agent',
  async run(args, terminal) {
    const { given, positionals, wantsHelp } = parseFlags(args, { ...FLAGS, ...FILTERS });
    if (wantsHelp) {
      await terminal.print(commandHelp('mcp [source] [options]', ABOUT, FLAGS));
      return EXIT.ok;
    }
    if (positionals.includes('-'))
      throw new UserError('mcp speaks to its client on standard input, so - is no source.');
    const { bodies: withBodies = false, header: headers } = readArguments(FLAGS, givenFor(FLAGS, given), flagOf);
    const bounds = readFilter(given, flagOf);
    const { sinceMs, untilMs, services } = bounds.filter;
    const narrowing = { sinceMs, untilMs, services, withContext: true };

    const { serveLog } = await import('../log-server/server.js');
    const opening = openSources(
      positionals,
      { narrowing, keepsBodies: withBodies, mayBeEmpty: true, headers },
      terminal,
    );
    const served = serveLog(opening, { bounds, withBodies });
    const { store } = await opening.catch(async (error: unknown) => {
      await served.close();
      throw error;
    });
    if (store.tally.spans === 0) terminal.warn([noSpansYet(narrowing)]);
    return EXIT.ok;
  },
};
