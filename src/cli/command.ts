import { existsSync } from 'node:fs';
import { jsonLines } from '../report/format.js';
import { isAddress } from '../report/input/source.js';
import { ask, parametersOf, type Asked } from '../report/queries/ask.js';
import { readArguments, type Arguments, type Given, type Parameters } from '../report/queries/parameter.js';
import { QUESTIONS, type AnswerTo, type QuestionName } from '../report/queries/questions.js';
import type { SpanLog } from '../report/store/span-log.js';
import { UserError } from '../user-error.js';
import { flagOf, givenFor, JSON_FLAG, parseFlags } from './flags.js';
import { commandHelp } from './help.js';
import { openSources, SOURCE_FLAGS, type Reading } from './sources.js';
import type { Terminal } from './terminal.js';

export const EXIT = { ok: 0, checkFailed: 1, badInput: 2 } as const;

export interface Command {
  readonly usage: string;
  readonly summary: string;
  run(args: string[], terminal: Terminal): Promise<number>;
}

/** What a command that asks a question adds to it. */
interface Extras<Name extends QuestionName, Own extends Parameters> {
  readonly about: string;
  readonly flags?: Own;
  /** In place of asking once and printing the answer. */
  readonly run?: (invocation: Invocation<Name, Own>) => Promise<number>;
}

const COMMON_FLAGS = { ...JSON_FLAG, ...SOURCE_FLAGS };

export function questionCommand<Name extends QuestionName, Own extends Parameters>(
  name: Name,
  extras: Extras<Name, Own>,
): Command {
  const { summary, parameters } = QUESTIONS[name];
  const { id } = parameters as Parameters;
  const usage = `${name} [source]${id ? ' <id>' : ''}`;
  const flags = { ...extras.flags, ...COMMON_FLAGS } as Own & typeof COMMON_FLAGS;
  return {
    usage,
    summary,
    async run(args, terminal) {
      const { given, positionals, wantsHelp } = parseFlags(args, { ...parametersOf(name), ...flags });
      if (wantsHelp) {
        await terminal.print(commandHelp(`${usage} [options]`, extras.about, { ...parameters, ...flags }));
        return EXIT.ok;
      }
      const asked = {
        ...givenFor(parametersOf(name), given),
        ...(id && { id: popId(name, id.description, positionals) }),
      };
      const invocation = new Invocation(
        name,
        asked,
        readArguments(flags, givenFor(flags, given), flagOf),
        positionals,
        terminal,
      );
      if (extras.run) return extras.run(invocation);
      await invocation.answerOnce();
      return EXIT.ok;
    },
  };
}

function popId(command: string, description: string, positionals: string[]): string {
  const id = positionals.pop();
  const isSource = positionals.length === 0 && id && (id === '-' || isAddress(id) || existsSync(id));
  if (id && !isSource) return id;
  throw new UserError(`${command} takes a source, if any, and then ${description.toLowerCase()}.`);
}

/** One run of a command. */
export class Invocation<Name extends QuestionName, Own extends Parameters> {
  readonly #name: Name;
  /** For the question. */
  readonly given: Given;
  readonly flags: Arguments<Own & typeof COMMON_FLAGS>;
  readonly sources: readonly string[];
  readonly terminal: Terminal;

  constructor(
    name: Name,
    given: Given,
    flags: Arguments<Own & typeof COMMON_FLAGS>,
    sources: readonly string[],
    terminal: Terminal,
  ) {
    this.#name = name;
    this.given = given;
    this.flags = flags;
    this.sources = sources;
    this.terminal = terminal;
  }

  ask(hasLaterSource = false): Asked<Name> {
    return ask(this.#name, this.given, { spell: flagOf, hasLaterSource });
  }

  open(
    { narrowing, needsBodies }: Asked<Name>,
    reading: Partial<Reading> = {},
    sources = this.sources,
  ): Promise<SpanLog> {
    const { header: headers } = this.flags as Arguments<typeof COMMON_FLAGS>;
    return openSources(sources, { narrowing, keepsBodies: needsBodies, headers, ...reading }, this.terminal);
  }

  async print(asked: Asked<Name>, answer: AnswerTo<Name>): Promise<void> {
    await this.terminal.print(this.flags.json ? jsonLines(answer) : asked.text(answer));
  }

  async answerOnce(): Promise<void> {
    const asked = this.ask();
    const { store } = await this.open(asked);
    for (const [name, { most = Infinity }] of Object.entries(parametersOf(this.#name))) {
      if (Number(this.given[name]) > most)
        this.terminal.warn([`${flagOf(name)} is at most ${most}; use the cursor for more.`]);
    }
    await this.print(asked, asked.answer({ store, withBodies: true }));
  }
}
