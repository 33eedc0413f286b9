import { MARKER } from './markers.js';

/** Four times the size of a body, so that indentation and masked prose still leave enough to fill one. */
export const LONGEST_PARSED = 16_384;

/** An object, a list, or one of them that was encoded twice. */
const OPENS_JSON = /^\s{0,64}(?:"[\\"]*[[{][[{]*\\+"|\{\s*["}]|\[\s*(?:["[\]{\d-]|true|false|null))/;

export interface EmbeddedJson {
  readonly value: unknown;
  readonly wasCut: boolean;
}

/** The head of a JSON text, ended at its last comma or bracket. Objects left unfinished get a `[cut]` key. */
function closedHead(text: string): string {
  const head = text.slice(0, LONGEST_PARSED);
  const open: string[] = [];
  let end = 0;
  let isInString = false;
  for (let at = 0; at < head.length; at++) {
    const sign = head[at];
    if (sign === '"') isInString = !isInString;
    else if (isInString) at += sign === '\\' ? 1 : 0;
    else if (sign === ',') end = at;
    else if (sign === '[' || sign === '{' || sign === ']' || sign === '}') {
      if (sign === '[' || sign === '{') open.push(sign);
      else open.pop();
      end = at + 1;
    }
  }
  const kept = head.slice(0, end);
  const closers = open.reverse().map((bracket, depth) => {
    if (bracket === '[') return ']';
    return `${depth === 0 && kept.endsWith('{') ? '' : ','}"${MARKER.cut}":true}`;
  });
  return kept + closers.join('');
}

export function mayBeJson(text: string): boolean {
  return OPENS_JSON.test(text.slice(0, 256));
}

/** The object or list that a string holds as JSON, if it does. */
export function parseEmbedded(text: string): EmbeddedJson | undefined {
  if (!mayBeJson(text)) return undefined;
  const wasCut = text.length > LONGEST_PARSED;
  try {
    return { value: JSON.parse((wasCut ? closedHead(text) : text).trim()), wasCut };
  } catch {
    return undefined;
  }
}
