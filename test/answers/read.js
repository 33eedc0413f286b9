import { addOutcome } from '../../dist/answers/answer.js';
import { captureBodies } from '../../dist/methods/bodies.js';
import { Redaction } from '../../dist/privacy/redaction.js';

const outline = captureBodies(Redaction.standard).outliner(() => []);

export const text = (value, more) => ({ content: [{ type: 'text', text: value }], ...more });
export const failure = (message, more) => ({ result: text(message, { isError: true, ...more }) });

/** The record that a reply gives, on a server that keeps bodies. */
export function read(reply, evidence) {
  const record = {};
  addOutcome(record, reply, { toolExists: true, outline, ...evidence }, 'server', Redaction.standard);
  return record;
}

export const readReturned = (message, evidence) =>
  read(failure(message), { toolRan: true, returnedError: true, ...evidence });
export const readThrown = (error, evidence) =>
  read(failure(error.message), { toolRan: true, thrown: { error }, ...evidence });

/** One case to a line, with `\n` for a line break inside it. */
export const lines = (strings) =>
  strings.raw[0]
    .trim()
    .split('\n')
    .map((line) => line.trim().replaceAll('\\n', '\n'));
