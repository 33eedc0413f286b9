import type { Comparison } from '../report/analysis/compare/compare.js';
import { flag } from '../report/queries/parameter.js';
import { EXIT, questionCommand } from './command.js';
import type { Terminal } from './terminal.js';

export const compare = questionCommand('compare', {
  about: `Says what changed for each tool, worst first. It names only changes that chance
does not explain and that are large enough to matter. Without --at or --releases,
it takes two sources: before and after.`,
  flags: { fail_on_worse: flag('Exit with 1 if anything got worse') },
  async run(invocation) {
    const { sources, given, flags, terminal } = invocation;
    const areSides = sources.length === 2 && (given.at ?? given.releases) === undefined;
    const asked = invocation.ask(areSides);
    const { store } = await invocation.open(asked, {}, areSides ? sources.slice(0, 1) : sources);
    const later = areSides ? (await invocation.open(asked, {}, sources.slice(1))).store : undefined;
    const comparison = asked.answer({ store, later, withBodies: false });
    await invocation.print(asked, comparison);
    return flags.fail_on_worse ? checkChanges(comparison, terminal) : EXIT.ok;
  },
});

function checkChanges({ changes, compared_tools }: Comparison, terminal: Terminal): number {
  if (compared_tools === 0) terminal.warn(['--fail-on-worse had too few calls to compare any tool.']);
  const worse = changes.filter((change) => change.worse);
  if (worse.length === 0) return EXIT.ok;
  terminal.warn([`Worse: ${worse.map(({ tool, measure }) => `${tool} (${measure})`).join(', ')}`]);
  return EXIT.checkFailed;
}
