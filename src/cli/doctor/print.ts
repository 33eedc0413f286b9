import { withTilde } from '../../clients/folders.js';
import { count, counted, duration, printable } from '../../report/format.js';
import { endingInWords } from '../../report/view/sentences.js';
import { INSIDE, LEFT } from '../setup/plan.js';
import { headingOf, listed, nameColumn, NO_FILES, quoted } from '../setup/text.js';
import type { Diagnosis, EntryDiagnosis } from './diagnosis.js';
import { isTraced } from './examine.js';
import { endsInFailure, type Failure } from './history.js';
import type { Trial } from './start.js';

const STATES = { ...LEFT, plain: 'not wrapped', wrapped: 'wrapped' };

function stateText({ state, inside }: EntryDiagnosis): string {
  return state === 'preloaded' || state === 'instrumented' ? INSIDE[inside!] : STATES[state];
}

const mark = (ok: boolean, isOn = true): string => `  ${(ok ? (isOn ? 'ok' : '-') : 'BROKEN').padEnd(6)}  `;

function ago(time: string): string {
  const ms = Math.max(1000, Date.now() - Date.parse(time));
  return `${duration(ms).replace(/\.\d+/, '')} ago`;
}

function failureText({ time, outcome, error_reason, exit_code, client }: Failure): string {
  const cause = exit_code === null ? (error_reason ?? outcome) : `the server exited with ${exit_code}`;
  return `a connection from ${client ?? 'this or another client'} failed ${ago(time)}: ${cause}`;
}

function callsOf({
  state,
  latest: { last_call: call, last_listed_at: listedAt },
  wasLookedUp,
}: EntryDiagnosis): string[] {
  if (call) return [`last call ${ago(call.time)} (${call.tool}: ${endingInWords(call, null)})`];
  if (listedAt) return [`connected ${ago(listedAt)}, no call yet`];
  if (!isTraced(state)) return [];
  return [wasLookedUp ? 'no call yet' : 'calls not looked up'];
}

/** `setup` is named only where it would help. */
function remedies({ entry, state, setup, hasMoved, inside }: EntryDiagnosis, files: string): string[] {
  if (state === 'wrapped' && inside) {
    return [`to unwrap it, run mcp-spans setup --undo${files} --server ${quoted(entry.key)}`];
  }
  if (state !== 'plain' && !hasMoved) return [];
  if (setup.verb === 'leave') return [`setup would leave it: ${setup.why}`];
  return hasMoved ? [`to mend it, run mcp-spans setup${files}`] : [];
}

function entryLines(entry: EntryDiagnosis, name: string, told: Set<Trial>, files: string): string[] {
  const { state, latest, trial } = entry;
  const facts = [stateText(entry), ...callsOf(entry), ...(trial?.ok ? [trial.detail] : [])];
  const stderr = trial && told.has(trial) ? trial.stderr.slice(0, 1).map(() => '(as above)') : (trial?.stderr ?? []);
  if (trial) told.add(trial);
  const details = [
    ...entry.problems,
    ...(endsInFailure(latest) ? [failureText(latest.last_failed_connection!)] : []),
    ...(trial?.ok === false ? [trial.detail, ...stderr.map((line) => `| ${line}`)] : []),
    ...entry.notes,
    ...remedies(entry, files),
  ];
  const indent = ' '.repeat(mark(true).length + 2);
  return [`${mark(entry.ok, isTraced(state))}${name}  ${facts.join('; ')}`, ...details.map((line) => indent + line)];
}

function advice({ ok, files, destinations }: Diagnosis, fileFlags: string): string[] {
  const entries = files.flatMap((file) => file.entries);
  const some = (test: (entry: EntryDiagnosis) => boolean, line: string): string[] => (entries.some(test) ? [line] : []);
  const faults =
    [...entries, ...destinations].filter((check) => !check.ok).length + files.filter(({ fault }) => fault).length;
  const traced = entries.filter(({ state }) => isTraced(state)).length;
  const unwrapped = entries.filter(({ setup }) => setup.verb === 'wrap').map(({ entry }) => printable(entry.key));
  const broken = ok ? 'Nothing is' : counted(faults, 'thing is', 'things are');
  return [
    `${broken} broken; ${count(traced)} of ${counted(entries.length, 'entry', 'entries')} traced.`,
    ...(unwrapped.length > 0 ? [`To wrap ${listed(unwrapped)}, run mcp-spans setup${fileFlags}`] : []),
    ...some(
      ({ ok: isWell, wasLookedUp, latest }) => isWell && wasLookedUp && Object.values(latest).every((event) => !event),
      'No call yet? Restart the client, and have it use a tool.',
    ),
    ...some(
      ({ cannotConnect, trial, problems }) => cannotConnect && !trial && problems.length === 0,
      'To see why a connection fails, or that it is mended, add --start.',
    ),
    ...some(
      ({ trial, latest }) => trial?.ok === true && endsInFailure(latest),
      'A server that failed starts now. Restart its client: until that connects, doctor without --start calls it broken.',
    ),
  ];
}

/** `fileFlags` leads `setup` to the same files. */
export function diagnosisLines(diagnosis: Diagnosis, fileFlags: string): string[] {
  const { files, destinations } = diagnosis;
  if (files.length === 0) return [NO_FILES];
  const shown = files.filter(({ entries, fault }) => entries.length > 0 || fault);
  if (shown.length === 0)
    return [`Found no MCP server in ${listed(files.map(({ config }) => withTilde(config.path)))}.`];
  // One server often stands in several clients.
  const told = new Set<Trial>();
  const blocks = shown.flatMap(({ config, fault, entries }) => {
    const nameOf = nameColumn(config.entries);
    const rows = entries.flatMap((entry) => entryLines(entry, nameOf(entry.entry), told, fileFlags));
    return [headingOf(config), ...(fault ? [mark(false) + fault] : []), ...rows, ''];
  });
  const rows = destinations.map(({ ok, name, detail }) => `${mark(ok)}${name} ${detail}`);
  return [...blocks, ...(rows.length > 0 ? ['Where spans go', ...rows, ''] : []), ...advice(diagnosis, fileFlags)];
}

export function diagnosisJson({ ok, files, destinations }: Diagnosis): object {
  const entryJson = ({ entry, ...found }: EntryDiagnosis): object => ({
    key: entry.key,
    project: entry.project ?? null,
    ok: found.ok,
    traced: isTraced(found.state),
    state: found.state,
    problems: found.problems,
    notes: found.notes,
    ...found.latest,
    start: found.trial ?? null,
  });
  const filesJson = files.map(({ config, fault = null, entries }) => ({
    path: config.path,
    clients: config.clients.map(({ id }) => id),
    problem: fault,
    entries: entries.map(entryJson),
  }));
  return { ok, files: filesJson, destinations };
}
