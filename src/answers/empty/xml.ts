import { saysNothingFound } from './text.js';

const PROLOGUE = /^\s*(?:<[?!][^<>]*>\s*)*/;
const ROOT = /^<(?:\w+:)?(?<name>[\w-]+)(?<attributes>[^<>]*)>/;
const NAMED_FOR_RESULTS = /(?:[^su]s|results?|list|set|feed)$/i;
const GOOD_TO_LACK = /error|warning|failure|problem|violation|diagnostic/i;
const COUNTS_SOME = /(?:count|total|size|found|results)\w*=["'][1-9]/i;
const TAG = /<[^<>]*>/g;
/** An element with attributes is a result, even with no text. */
const TAG_WITH_ATTRIBUTES = /<[\w:-]+ [^<>=]*=/;
const ONLY_ZEROS = /^[\s0]*$/;
/** How OpenSearch feeds and their like count, beside a title and an echo of the query. */
const NO_RESULTS = /<(?:\w+:)?(?:totalResults|resultCount|numFound|KeyCount)\b[^<>]*>0</i;

/** A list of results with no element in it, or only counts of zero. */
export function isEmptyXml(text: string): boolean {
  if (NO_RESULTS.test(text)) return true;
  const document = text.replace(PROLOGUE, '');
  const root = ROOT.exec(document);
  const { name = '', attributes = '' } = root?.groups ?? {};
  if (!root || !NAMED_FOR_RESULTS.test(name) || GOOD_TO_LACK.test(name) || COUNTS_SOME.test(attributes)) return false;
  const inside = document.slice(root[0].length);
  const words = inside.replace(TAG, '\n');
  return !TAG_WITH_ATTRIBUTES.test(inside) && (ONLY_ZEROS.test(words) || saysNothingFound(words));
}
