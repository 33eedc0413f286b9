import { holdsArguments } from '../../clients/commands.js';
import type { Config } from '../../clients/config.js';
import type { Expanded } from '../../clients/expand.js';
import { thisInstallation } from '../../clients/installation.js';
import { planFor, type Plan, type Step } from '../setup/plan.js';
import type { Terminal } from '../terminal.js';
import { checkDestination, type DestinationCheck } from './destinations.js';
import { examine, faultOf, type Examined } from './examine.js';
import { endsInFailure, historyIn, latestOf, type Latest } from './history.js';
import { tryToStart, type Trial } from './start.js';

export interface EntryDiagnosis extends Examined {
  readonly latest: Latest;
  readonly ok: boolean;
  /** Whether there was a folder and a name by which to look for its spans. */
  readonly wasLookedUp: boolean;
  /** Whether its last connection failed, with no sign of a good one since. */
  readonly cannotConnect: boolean;
  readonly trial: Trial | undefined;
  /** What `setup` would do with it. */
  readonly setup: Pick<Step, 'verb' | 'why'>;
}

export interface Diagnosis {
  readonly ok: boolean;
  readonly files: readonly { config: Config; fault: string | undefined; entries: readonly EntryDiagnosis[] }[];
  readonly destinations: readonly DestinationCheck[];
}

const STARTS_AT_ONCE = 4;

/** Does the work once for things that are alike, as one server often stands in several clients. */
async function onceEach<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
  atOnce = items.length,
): Promise<{ all: Result[]; of: (item: Item | undefined) => Result | undefined }> {
  const waiting = new Map(items.map((item) => [JSON.stringify(item), item]));
  const results = new Map<string, Result>();
  const queue = waiting.entries();
  const worker = async (): Promise<void> => {
    for (const [key, item] of queue) results.set(key, await work(item));
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
  return { all: [...waiting.keys()].map((key) => results.get(key)!), of: (item) => results.get(JSON.stringify(item)) };
}

function whyNotStarted({ needsClient, words }: Expanded): string | undefined {
  if (needsClient) return 'not started: only its client can fill in its variables';
  return holdsArguments(words[0]!) ? 'not started: its command has spaces in it' : undefined;
}

function startNotes({ server }: Examined, trial: Trial | undefined): string[] {
  if (!server || trial?.ok) return [];
  if (!trial) return [whyNotStarted(server)!];
  return server.unresolved.size > 0 ? ['it names a variable that is not set here'] : [];
}

function stepIn({ steps, fault }: Plan, { entry }: Examined): EntryDiagnosis['setup'] {
  return steps.find((step) => step.entry === entry) ?? { verb: 'leave', why: `its file cannot be changed: ${fault}` };
}

export async function diagnose(configs: readonly Config[], mayStart: boolean, terminal: Terminal): Promise<Diagnosis> {
  const examined = configs.map((config) => config.entries.map((entry) => examine(config, entry)));
  const all = examined.flat();
  const folderOf = ({ destinations, service }: Examined): string | undefined =>
    service && destinations.find((destination) => 'folder' in destination)?.folder;
  const servers = all.flatMap(({ server }) => (mayStart && server && !whyNotStarted(server) ? server : []));
  // One after another, since reading a large folder would hold up the answers that are being timed.
  const histories = await onceEach(
    all.flatMap((entry) => folderOf(entry) ?? []),
    (folder) => historyIn(folder, terminal),
    1,
  );
  const destinations = await onceEach(
    all.flatMap((entry) => entry.destinations),
    checkDestination,
  );
  const trials = await onceEach(servers, tryToStart, STARTS_AT_ONCE);

  const conclude = (plan: Plan, entry: Examined): EntryDiagnosis => {
    const history = histories.of(folderOf(entry));
    const latest = latestOf(history ?? [], entry.service, plan.config.clients);
    const trial = trials.of(entry.server);
    const cannotConnect = !trial?.ok && endsInFailure(latest);
    const ok = entry.problems.length === 0 && !cannotConnect && trial?.ok !== false;
    const notes = [...entry.notes, ...(mayStart ? startNotes(entry, trial) : [])];
    const setup = stepIn(plan, entry);
    return { ...entry, latest, notes, ok, wasLookedUp: history !== undefined, cannotConnect, trial, setup };
  };
  const wish = { undo: false, flags: {}, installation: thisInstallation() };
  const files = configs.map((config, at) => {
    const plan = planFor(config, wish);
    return { config, fault: faultOf(config), entries: examined[at]!.map((entry) => conclude(plan, entry)) };
  });
  const checks = [...destinations.all, ...files.flatMap(({ entries }) => entries)];
  return {
    ok: checks.every(({ ok }) => ok) && !files.some(({ fault }) => fault),
    files,
    destinations: destinations.all,
  };
}
