import type { Redaction } from '../../privacy/redaction.js';
import type { Safe } from '../../privacy/safe.js';
import { vouchLabel, vouchUriScheme } from '../../privacy/vouch.js';
import type { MethodRow } from '../row.js';
import { declaredName } from '../tool-list.js';
import { matchesTemplate } from '../uri-template.js';
import { PLAIN } from './plain.js';

const NAME = /^[\w./-]+$/;

/** A tool's or prompt's name that no declaration vouches for. */
export function wellFormedName(name: unknown, rules: Redaction): Safe | undefined {
  const label = vouchLabel(name, rules);
  return label && NAME.test(label) ? label : undefined;
}

export const OF_PROMPT: Omit<MethodRow, 'method'> = {
  ...PLAIN,
  namedAfter: 'prompt',
  readReply(reading, reply, oversize) {
    PLAIN.readReply(reading, reply, oversize);
    const { record, params, declarations, settings } = reading;
    // With no listing to go by, giving the prompt is the server's word that it has it.
    if (record.outcome === 'ok' && !record.prompt && declarations.hasPrompt(String(params.name)) === undefined) {
      record.prompt = wellFormedName(params.name, settings.rules);
    }
  },
  findTarget({ record, params: { name }, declarations, settings }) {
    if (typeof name === 'string' && declarations.hasPrompt(name)) record.prompt = declaredName(name, settings.rules);
  },
};

export const OF_RESOURCE: Omit<MethodRow, 'method'> = {
  ...PLAIN,
  findTarget({ record, params: { uri }, declarations, settings: { rules } }) {
    if (typeof uri !== 'string') return;
    const template = [...declarations.uriTemplates()].find((candidate) => matchesTemplate(candidate, uri));
    record.resourceUri = template === undefined ? vouchUriScheme(uri, rules) : declaredName(template, rules);
  },
};
