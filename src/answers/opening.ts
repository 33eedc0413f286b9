/** A whole sentence that is too long for a label, with another after it that is not a remedy. */
const FIRST_SENTENCE =
  /^[A-Z][^\n.:]{40,200}\.(?= (?!Please|Try|Make sure|Call|Run|Use|Bitte|Veuillez|Por favor)[A-Z])/;
/** After a sentence about the search itself, the next one tells how it went. */
const LEADS_IN = /search|quer[iy]|look|scanned|checked|result|sorry/i;

/** The part of a text in which to look for a telltale word. Prose that is empty or failed says so at once. */
export function openingOf(text: string, longest: number): string {
  const sentence = FIRST_SENTENCE.exec(text)?.[0];
  return sentence === undefined || LEADS_IN.test(sentence) ? text.slice(0, longest) : sentence;
}
