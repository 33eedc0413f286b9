import { existsSync } from 'node:fs';
import { isAddress } from '../report/input/source.js';
import { FILTERS, readFilter } from '../report/queries/filters.js';
import { flag, readArguments, text, type Parameter } from '../report/queries/parameter.js';
import { reasonOf, UserError } from '../user-error.js';
import { EXIT, type Command } from './command.js';
import { flagOf, givenFor, parseFlags } from './flags.js';
import { commandHelp } from './help.js';
import { PAGE_FLAGS } from './page-flags.js';
import { inputFor, noSpansYet, ownFolder, SOURCE_FLAGS } from './sources.js';

const USAGE = 'serve [source]';
const ABOUT = `Serves a page on 127.0.0.1 that follows the source: findings, servers, tools,
releases, sessions, and each call as it ends. The address that it prints holds a
token, without which the page gets no data. It shows no call outside the filters.`;

/** The same each time, so that a view can be bookmarked. */
const USUAL_PORT = 7726;

const port: Parameter<number> = {
  ...text('n', `0 picks a free port. By default ${USUAL_PORT}, or a free one if that is taken`),
  parse(given) {
    if (/^\d+$/.test(given) && Number(given) <= 65_535) return Number(given);
    throw new UserError(`--port takes a number from 0 to 65535, not "${given}".`);
  },
};

const FLAGS = { port, open: flag('Open the page in your browser'), ...PAGE_FLAGS, ...SOURCE_FLAGS };

export const serve: Command = {
  usage: USAGE,
  summary: 'A live page of findings, tools, sessions and calls',
  async run(args, terminal) {
    const { given, positionals, wantsHelp } = parseFlags(args, { ...FLAGS, ...FILTERS });
    if (wantsHelp) {
      await terminal.print(commandHelp(`${USAGE} [options]`, ABOUT, FLAGS));
      return EXIT.ok;
    }
    const flags = readArguments(FLAGS, givenFor(FLAGS, given), flagOf);
    const bounds = readFilter(given, flagOf);
    const { sinceMs, untilMs, services } = bounds.filter;
    const narrowing = { sinceMs, untilMs, services, withContext: true };
    const reading = { narrowing, keepsBodies: !flags.no_bodies, mayBeEmpty: true, headers: flags.header };
    const input = inputFor(positionals, reading, terminal);
    const absent = input.sources.filter((source) => source !== '-' && !isAddress(source) && !existsSync(source));
    terminal.warn(absent.map((source) => `${source} does not exist yet. Its spans will show when it does.`));

    const { startServer } = await import('../page/server/server.js');
    const ports = flags.port === undefined ? [USUAL_PORT, 0] : [flags.port];
    const server = await terminal.withProgress((onProgress) =>
      startServer({
        input: { ...input, onProgress },
        bounds,
        ownFolder: ownFolder(terminal),
        ports,
        traceUrl: flags.trace_url,
      }),
    );
    const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
    for (const signal of signals) process.once(signal, server.stop);
    if (!server.hasSpans && absent.length === 0 && !positionals.includes('-')) terminal.warn([noSpansYet(narrowing)]);
    terminal.warn([`listening on ${server.address}`]);
    if (flags.open) {
      server.open().catch((error: unknown) => {
        terminal.warn([`Cannot open a browser: ${reasonOf(error)}. Open the address above in one.`]);
      });
    }
    await server.stopped;
    return EXIT.ok;
  },
};
