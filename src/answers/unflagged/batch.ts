const LONGEST_LABEL = 400;
const LONGEST_ERROR = 200;
const BETWEEN_ITEMS = /\n\n?-{3,80}\n\n?/;
/** A path, and on the same line its error. What was read would start on the next line. */
const OPENS_WITH_A_FAILED_ITEM = /^(?:[A-Z]:)?[^\n:{"]{1,400}: Error - /;
/** A linter words its findings alike, but they neither come from the system nor name a place on the disk. */
const COULD_NOT_BE_REACHED = /^E[A-Z]{3,12}: |(?:denied|not exist|not found)[^:]*: (?:\/|[A-Z]:\\)/;

function errorOf(item: string): string | undefined {
  const label = OPENS_WITH_A_FAILED_ITEM.exec(item)?.[0];
  if (label === undefined || item.includes('\n')) return undefined;
  const error = item.slice(label.length);
  return COULD_NOT_BE_REACHED.test(error.slice(0, LONGEST_ERROR)) ? error : undefined;
}

/** The first error of an answer about several files, if every one of them failed. */
export function errorOfWholeBatch(text: string): string | undefined {
  if (!text.slice(0, LONGEST_LABEL).includes(': Error - ')) return undefined;
  const items = text.split(BETWEEN_ITEMS);
  return items.every((item) => errorOf(item) !== undefined) ? errorOf(items[0]!) : undefined;
}
