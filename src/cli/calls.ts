import { ask } from '../report/queries/ask.js';
import { flag } from '../report/queries/parameter.js';
import { CALL_COLUMNS } from '../report/view/call-text.js';
import { filterLines } from '../report/view/context.js';
import { aligned } from '../report/view/layout.js';
import { inputNotes } from '../report/view/sentences.js';
import { UserError } from '../user-error.js';
import { EXIT, questionCommand, type Invocation } from './command.js';
import { flagOf } from './flags.js';

const FLAGS = { follow: flag('Print the newest calls, and then each call as it ends; with --json, one a line') };

export const calls = questionCommand('calls', {
  about: 'Lists calls, newest first, without their bodies.',
  flags: FLAGS,
  async run(invocation) {
    await (invocation.flags.follow ? follow(invocation) : invocation.answerOnce());
    return EXIT.ok;
  },
});

async function follow(invocation: Invocation<'calls', typeof FLAGS>): Promise<void> {
  const { terminal, sources, flags } = invocation;
  const { limit, cursor, ...filter } = invocation.given;
  if (sources.includes('-')) throw new UserError('--follow takes a folder, a file or a URL, and not standard input.');
  if (cursor !== undefined) throw new UserError('--follow begins at the newest calls, and so takes no --cursor.');
  const asked = invocation.ask();
  const log = await invocation.open(asked, { mayBeEmpty: true });
  const door = { store: log.store, withBodies: false };

  let answer = ask('arrivals', { ...filter, limit }).answer(door);
  const widths: number[] = [];
  const warned = new Set<string>();
  const print = (withHeader: boolean): Promise<boolean> => {
    const notes = [...filterLines(answer, flagOf), ...inputNotes(answer.input)].filter((note) => !warned.has(note));
    for (const note of notes) warned.add(note);
    terminal.warn(notes);
    const { calls: arrived } = answer;
    return terminal.print(
      flags.json
        ? arrived.map((call) => JSON.stringify(call))
        : aligned(CALL_COLUMNS, arrived, widths).slice(withHeader ? 0 : 1),
    );
  };

  if (!(await print(true))) return;
  for await (const _ of log.follow()) {
    answer = ask('arrivals', { ...filter, after: answer.arrived }).answer(door);
    if (!(await print(false))) return;
  }
}
