import type { Evidence } from '../evidence.js';
import { intentOf } from '../intent.js';
import { namesPlainReason } from '../reason.js';
import { linesOf, type Line } from '../success/line.js';
import { isMarkedError, troubleIn } from './text.js';

const EDGE = 150;
const LONGEST_OUTPUT = 4_096;
const MOST_LINES = 24;

const EXIT_CODE = /(?:(?:exit(?:ed with)?|return)[ _]?(?:code|status)|[[(]exit|^exit(?=:))\W{1,5}?(?<code>-?\d+)/gim;
/** A shell's own codes, for a command that it could not run or find. */
const NEVER_RAN: ReadonlySet<number> = new Set([126, 127]);
const TRACEBACK = 'Traceback (most recent call last)';
const STREAM_LABEL = /^\W{0,4}(?:std(?:out|err)|output)\W{1,4}/gim;
/** `ls: cannot access …` */
const SPEAKER = /^[\w./-]{1,40}(?=: )/;
const PROGRAM = /(?<=(?:^|[|;&]) {0,4})[\w./-]+/g;
/** Commands that print a file, or lines of one. */
const PRINTS = /^(cat|head|tail|grep|rg|sed)\b[^;&]*$/;
/** Tests that fail are the answer of a test run. */
const TEST_REPORT = /\b\d+ (?:tests? )?(?:passed|passing|failed|failing)\b|^FAIL/m;

/** The start and the end of a text. */
function edgesOf(text: string, size: number): string {
  return text.length <= size * 2 ? text : `${text.slice(0, size)}\n${text.slice(-size)}`;
}

/** The exit codes that a text gives at its start or end. */
function codesIn(text: string): number[] {
  const edges = edgesOf(text, EDGE);
  return edges.search(EXIT_CODE) < 0 ? [] : Array.from(edges.matchAll(EXIT_CODE), ({ groups }) => Number(groups!.code));
}

function isComplaint(line: Line, programs: readonly string[]): boolean {
  if (line.text.search(EXIT_CODE) >= 0) return false;
  if (isMarkedError(line.text) || troubleIn(line)) return true;
  const speaker = SPEAKER.exec(line.text)?.[0];
  return speaker !== undefined && (programs.includes(speaker) || namesPlainReason(line.words));
}

/** The error of a command that ended with this code. A code alone is no failure: `grep` and `diff` answer with one. */
export function errorOfCommand(code: number, written: string, call: Evidence): string | undefined {
  const { effect, runs, source } = intentOf(call);
  // The log of some other command.
  if (code === 0 || (effect === 'reads' && runs === undefined)) return undefined;
  const output = edgesOf(written, LONGEST_OUTPUT).replace(STREAM_LABEL, '');
  if (TEST_REPORT.test(output)) return undefined;
  if (output.includes(TRACEBACK)) return output.slice(output.indexOf(TRACEBACK));
  const lines = linesOf(output);
  lines.splice(MOST_LINES / 2, lines.length - MOST_LINES);
  const programs = source?.match(PROGRAM) ?? [];
  const complaint = lines.find((line) => isComplaint(line, programs))?.text;
  if (complaint !== undefined) return output.slice(output.indexOf(complaint));
  return NEVER_RAN.has(code) && runs ? output : undefined;
}

/** The same for a text that gives the code at its start or end, or a script's traceback and no code. */
export function errorOfTranscript(text: string, call: Evidence): string | undefined {
  const codes = codesIn(text);
  // The output of a command that worked may speak of another's code.
  if (codes.length > 0) return codes.includes(0) ? undefined : errorOfCommand(codes[0]!, text, call);
  const hasThrown = text.length <= LONGEST_OUTPUT && text.includes(TRACEBACK) && intentOf(call).runs === 'script';
  return hasThrown ? errorOfCommand(1, text, call) : undefined;
}

/** What a command that worked has printed is its answer, whatever it says. A failure of `cat` speaks of the command. */
export function isOnlyOutput(text: string, call: Evidence): boolean {
  const { runs, source = '' } = intentOf(call);
  if (runs !== 'script') return false;
  const codes = codesIn(text);
  if (codes.length > 0) return codes.includes(0);
  const program = PRINTS.exec(source)?.[1];
  if (program === undefined) return false;
  const opening = text.slice(0, EDGE);
  const paths = source.split(' ').filter((word) => /[./]\w/.test(word));
  return !/command|exit/i.test(opening) && ![`${program}:`, ...paths].some((name) => opening.includes(name));
}
