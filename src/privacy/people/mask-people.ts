import { lazy } from '../lazy.js';
import { MARKER, type Finding } from '../markers.js';
import { applyMasks, findInEverySpelling } from '../values/mask-text.js';
import { wholeMatch } from '../values/rule-types.js';
import { FILE_NAME_FORMS } from './file-names.js';
import { HANDLE_FORMS } from './handles.js';
import { HEALTH_WORD } from './health-words.js';
import { NAME_FORMS, type NameForm, type Setting } from './names.js';

const FORMS = lazy((): readonly NameForm[] => [
  ...NAME_FORMS(),
  ...FILE_NAME_FORMS(),
  ...HANDLE_FORMS(),
  { hint: HEALTH_WORD, pattern: new RegExp(HEALTH_WORD, 'gi'), confirm: wholeMatch },
]);

function findPeople(text: string, setting: Setting): Finding[] {
  const findings: Finding[] = [];
  for (const { hint, pattern, confirm } of FORMS()) {
    if (!hint.test(text)) continue;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      // A marker is no name.
      if (text[match.index - 1] === '[' && text.startsWith(']', match.index + match[0].length) && match[0] in MARKER)
        continue;
      for (const [start, end] of confirm(match, setting)) findings.push({ start, end, marker: MARKER.redacted });
    }
  }
  return findings;
}

/**
 * Masks names, logins, and words of health or marital status. These are told by their words and not by a shape, so they are looked for in
 * data only, and never in the name of a tool or a client.
 */
export function maskPeople(text: string, setting: Setting): string {
  const find = (spelling: string): Finding[] => findPeople(spelling, setting);
  return applyMasks(text, text.includes('%') ? findInEverySpelling(text, find) : find(text));
}
