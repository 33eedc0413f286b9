import type { Entry } from '../../clients/entries.js';
import type { Place } from '../../clients/find.js';
import { withTilde } from '../../clients/folders.js';
import { count, counted, printable } from '../../report/format.js';
import { defaultFolder, type Flags } from './flags.js';
import type { Plan, Step } from './plan.js';

/** A longer name is printed whole, but does not widen its column. */
const WIDEST_NAME = 32;
const DONE = { wrap: 'wrapped', mend: 'mended', unwrap: 'unwrapped' } as const;

export const NO_FILES = "Found no client's file. Name one, such as a project's .mcp.json, with --file.";

const unique = (texts: readonly string[]): string[] => [...new Set(texts)];
const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** As a word of a command to copy. */
export function quoted(word: string): string {
  if (/^[\w~/\\:.][\w~/\\:.-]*$/.test(withTilde(word))) return withTilde(word);
  return /["$`]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

export function listed(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(unique(items));
}

export function headingOf({ path, clients }: Place): string {
  return `${listed(clients.map(({ name }) => name))}  ${withTilde(path)}`.trimStart();
}

/** Gives each entry's name, padded to a column that suits them all. */
export function nameColumn(entries: readonly Entry[]): (entry: Entry) => string {
  const nameOf = ({ key, project }: Entry): string => printable(project ? `${key} (${withTilde(project)})` : key);
  const lengths = entries.map((entry) => nameOf(entry).length).filter((length) => length <= WIDEST_NAME);
  const width = lengths.reduce((a, b) => Math.max(a, b), 0);
  return (entry) => nameOf(entry).padEnd(width);
}

function destinationOf({ dir, endpoint = '', dimensional, 'max-mb': maxMb }: Flags): string {
  const folder = dir && withTilde(dir) + (maxMb ? ` (up to ${count(Number(maxMb))} MB)` : '');
  // The rest of a URL may hold a key.
  const places = [folder, URL.canParse(endpoint) && new URL(endpoint).origin].filter((place) => !!place) as string[];
  const bodies = dimensional ? 'without arguments or results' : 'with scrubbed arguments and results';
  return `${listed(places) || 'the OTLP endpoint'}, ${bodies}`;
}

function destinationLines(steps: readonly Step[]): string[] {
  const traced = steps.flatMap(({ entry, flags }) => (flags ? { key: entry.key, to: destinationOf(flags) } : []));
  return unique(traced.map(({ to }) => to)).map((destination, _, all) => {
    const keys = traced.filter(({ to }) => to === destination).map(({ key }) => key);
    return `Spans ${all.length > 1 ? `of ${listed(keys)} ` : ''}go to ${destination}.`;
  });
}

function remarkOn({ entry: { launch }, verb, why = '' }: Step): string {
  const names = typeof launch === 'string' || verb !== 'wrap' ? [] : Object.keys(launch.env);
  const endpoint = names.find((name) => /^OTEL_EXPORTER_OTLP_(?:TRACES_)?ENDPOINT$/.test(name));
  return endpoint ? `its env has ${endpoint}, which wrap reads too` : why;
}

export function planLines(plans: readonly Plan[]): string[] {
  const shown = plans.filter(({ steps, fault }) => steps.length > 0 || fault);
  const blocks = shown.flatMap(({ config, steps, fault }) => {
    const nameOf = nameColumn(steps.map(({ entry }) => entry));
    const rows = steps.map((step) => `  ${step.verb.padEnd(6)}  ${nameOf(step.entry)}  ${remarkOn(step)}`.trimEnd());
    return [headingOf(config), ...(fault ? [`  Left as it is: ${fault}.`] : rows), ''];
  });
  const shared = plans.filter(({ config, steps }) => config.project && steps.some(({ verb }) => verb === 'wrap'));
  return [
    ...blocks,
    ...destinationLines(plans.flatMap(({ steps }) => steps)),
    ...(shared.length > 0 ? ["A wrapped entry names paths on this machine: don't commit it to a shared project."] : []),
  ];
}

/** As in "Wrap 7 entries and mend 1 entry in 3 files". */
export function summaryOf(plans: readonly Plan[], isDone: boolean): string {
  const steps = plans.flatMap((plan) => plan.steps);
  const parts = Object.entries(DONE).flatMap(([verb, done]) => {
    const { length } = steps.filter((step) => step.verb === verb);
    return length > 0 ? `${isDone ? done : verb} ${counted(length, 'entry', 'entries')}` : [];
  });
  return capital(`${listed(parts)} in ${counted(plans.length, 'file')}`);
}

/** `files` is the flags that lead another command to the same files. */
export function closingLines(saved: readonly Plan[], undo: boolean, files: string): string[] {
  const clients = saved.flatMap(({ config }) =>
    config.clients.length > 0
      ? config.clients.map(({ name }) => name)
      : `the client that reads ${withTilde(config.path)}`,
  );
  const done = [`${summaryOf(saved, true)}.`, `Restart ${listed(clients)}.`];
  if (undo) return done;
  const folders = unique(saved.flatMap(({ steps }) => steps.flatMap(({ flags }) => flags?.dir ?? [])));
  const sources = folders.every((folder) => folder === defaultFolder()) ? [] : folders.map(quoted);
  return [
    ...done,
    '',
    ...(folders.length > 0 ? [`  To watch the calls:   ${['mcp-spans serve', ...sources, '--open'].join(' ')}`] : []),
    `  If none appear:       mcp-spans doctor${files}`,
    `  After Node moves:     mcp-spans setup${files}`,
    `  Before uninstalling:  mcp-spans setup --undo${files}`,
  ];
}
