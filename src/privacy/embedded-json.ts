import { MARKER } from './markers.js';

/** Four times the size of a body, so that indentation and masked prose still leave enough to fill one. */
export const LONGEST_PARSED = 16_384;

/** An object, a list, or one of them that was encoded twice. */
const OPENS_JSON = /^\s{0,64}(?:"[\\"]*[[{][[{]*\\+"|\{\s*["}]|\[\s*(?:["[\]{\d-]|true|false|null))/;

export interface EmbeddedJson {
  readonly value: unknown;
  readonly wasCut: boolean;
}

interface Opening {
  readonly isList: boolean;
  readonly commasAt: number[];
}

/** The place of a JSON text's last comma or bracket, and the lists and objects that are open there. */
function lastBreakIn(head: string): { end: number; open: Opening[] } {
  const open: Opening[] = [];
  let end = 0;
  let isInString = false;
  for (let at = 0; at < head.length; at++) {
    const sign = head[at];
    if (sign === '"') isInString = !isInString;
    else if (isInString) at += sign === '\\' ? 1 : 0;
    else if (sign === ',') open.at(-1)?.commasAt.push((end = at));
    else if (sign === '[' || sign === '{' || sign === ']' || sign === '}') {
      if (sign === '[' || sign === '{') open.push({ isList: sign === '[', commasAt: [] });
      else open.pop();
      end = at + 1;
    }
  }
  return { end, open };
}

/** The head of a JSON text, closed. Objects left unfinished get a `[cut]` key, and a list ends after `mostItems`. */
function closedHead(text: string, mostItems: number): string {
  const { end, open } = lastBreakIn(text.slice(0, LONGEST_PARSED));
  const longList = open.find(({ isList, commasAt }) => isList && commasAt.length >= mostItems);
  if (longList) open.length = open.indexOf(longList) + 1;
  const kept = text.slice(0, longList?.commasAt[mostItems - 1] ?? end);
  const closers = open
    .reverse()
    .map(({ isList }, depth) =>
      isList ? ']' : `${depth === 0 && kept.endsWith('{') ? '' : ','}"${MARKER.cut}":true}`,
    );
  return kept + closers.join('');
}

export function mayBeJson(text: string): boolean {
  return OPENS_JSON.test(text.slice(0, 256));
}

/** The object or list that a string holds as JSON, if it does. `mostItems` spares parsing what the caller would not read. */
export function parseEmbedded(text: string, mostItems = Infinity): EmbeddedJson | undefined {
  if (!mayBeJson(text)) return undefined;
  const wasCut = text.length > LONGEST_PARSED;
  try {
    return { value: JSON.parse((wasCut ? closedHead(text, mostItems) : text).trim()), wasCut };
  } catch {
    return undefined;
  }
}
