/** A word, a number, one character of a script without spaces, or a mark. */
const TOKEN =
  /[a-zß-\u1fff]+|\d+(?:[.,]\d+)*|[\u3040-\ud7af]|[.!?](?!\w)| [-–—] |(?<! )=|[\n,;:()\]>…：，。！；（）、】]/g;
const CODE_BREAK = /_|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g;
const DENIAL = /(can['’]t|can not|couldn['’]t|could not|unable to|not able to)|n['’]t/gi;
const RESPELLED = /_|[A-Za-z][A-Z]|n['’]t| [Nn]ot|ble [Tt]o/;

function standingFor(plain: string, forms: string): [string, string][] {
  return forms.split(' ').map((form) => [form, plain]);
}
/** The one form of each mark and small word. An empty one is left out. */
const PLAIN_FORM: ReadonlyMap<string, string> = new Map([
  ...standingFor('.', '! ? ; \n 。 ！ ；'),
  ...standingFor(':', '= ] > ： 】'),
  ...standingFor(',', '( ) ， （ ） 、'),
  ...standingFor('is', 'are was were be been being am'),
  ...standingFor('has', 'have had'),
  ...standingFor('a', 'an the'),
  ...standingFor('', 'do does did currently'),
]);

export const isMark = (word: string | undefined): boolean => word === '.' || word === ',' || word === ':';

/** With codes split into words, and each denial spelled in one way. */
export function spelledOut(text: string): string {
  if (!RESPELLED.test(text)) return text;
  return text.replace(CODE_BREAK, ' ').replace(DENIAL, (_, cannot) => (cannot ? 'cannot' : ' not'));
}

/** A text as phrases are matched against it: "Couldn't open NoSuchKey!" is `cannot open no such key .` */
export function wordsIn(text: string): string[] {
  const words: string[] = [];
  for (const token of spelledOut(text).toLowerCase().match(TOKEN) ?? []) {
    const word = token[0] === ' ' ? ',' : (PLAIN_FORM.get(token) ?? token);
    if (word !== '') words.push(word);
  }
  return words;
}
