import { withTilde } from '../../clients/folders.js';
import { count, counted, duration } from '../../report/format.js';
import { LEFT } from '../setup/plan.js';
import { headingOf, listed, nameColumn, NO_FILES } from '../setup/text.js';
import type { Diagnosis, EntryDiagnosis } from './diagnosis.js';
import { isTraced, type State } from './examine.js';
import type { Failure } from './history.js';
import type { Trial } from './start.js';

const STATES: Record<State, string> = { ...LEFT, plain: 'not wrapped', wrapped: 'wrapped' };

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
  if (call) return [`last call ${ago(call.time)} (${call.tool}: ${call.outcome})`];
  if (listedAt) return [`connected ${ago(listedAt)}, no call yet`];
  if (!isTraced(state)) return [];
  return [wasLookedUp ? 'no call yet' : 'calls not looked up'];
}

function entryLines(entry: EntryDiagnosis, name: string, told: Set<Trial>): string[] {
  const { state, latest, cannotConnect, trial } = entry;
  const facts = [STATES[state], ...callsOf(entry), ...(trial?.ok ? [trial.detail] : [])];
  const stderr = trial && told.has(trial) ? trial.stderr.slice(0, 1).map(() => '(as above)') : (trial?.stderr ?? []);
  if (trial) told.add(trial);
  const details = [
    ...entry.problems,
    ...(cannotConnect ? [failureText(latest.last_failed_connection!)] : []),
    ...(trial?.ok === false ? [trial.detail, ...stderr.map((line) => `| ${line}`)] : []),
    ...entry.notes,
  ];
  const indent = ' '.repeat(mark(true).length + 2);
  return [`${mark(entry.ok, isTraced(state))}${name}  ${facts.join('; ')}`, ...details.map((line) => indent + line)];
}

function advice({ ok, files, destinations }: Diagnosis): string[] {
  const entries = files.flatMap((file) => file.entries);
  const some = (test: (entry: EntryDiagnosis) => boolean, line: string): string[] => (entries.some(test) ? [line] : []);
  const faults =
    [...entries, ...destinations].filter((check) => !check.ok).length + files.filter(({ fault }) => fault).length;
  const traced = entries.filter(({ state }) => isTraced(state)).length;
  const broken = ok ? 'Nothing is' : counted(faults, 'thing is', 'things are');
  return [
    `${broken} broken; ${count(traced)} of ${counted(entries.length, 'entry', 'entries')} traced.`,
    ...some(({ state }) => state === 'plain', 'To wrap the others, run mcp-spans setup.'),
    ...some(
      ({ ok: isWell, wasLookedUp, latest }) => isWell && wasLookedUp && !latest.last_call && !latest.last_listed_at,
      'No call yet? Restart the client, and have it use a tool.',
    ),
    ...some(
      ({ cannotConnect, trial, problems }) => cannotConnect && !trial && problems.length === 0,
      'To see why a connection fails, or that it is mended, add --start.',
    ),
  ];
}

export function diagnosisLines(diagnosis: Diagnosis): string[] {
  const { files, destinations } = diagnosis;
  if (files.length === 0) return [NO_FILES];
  const shown = files.filter(({ entries, fault }) => entries.length > 0 || fault);
  if (shown.length === 0)
    return [`Found no MCP server in ${listed(files.map(({ config }) => withTilde(config.path)))}.`];
  // One server often stands in several clients.
  const told = new Set<Trial>();
  const blocks = shown.flatMap(({ config, fault, entries }) => {
    const nameOf = nameColumn(config.entries);
    const rows = entries.flatMap((entry) => entryLines(entry, nameOf(entry.entry), told));
    return [headingOf(config), ...(fault ? [mark(false) + fault] : []), ...rows, ''];
  });
  const rows = destinations.map(({ ok, name, detail }) => `${mark(ok)}${name} ${detail}`);
  return [...blocks, ...(rows.length > 0 ? ['Where spans go', ...rows, ''] : []), ...advice(diagnosis)];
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
