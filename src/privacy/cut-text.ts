import { MARKER } from './markers.js';

/** How far past the kept part the rules read, so that a secret across the cut is seen whole. */
const READ_AHEAD = 384;

export interface CutText {
  readonly text: string;
  readonly wasCut: boolean;
}

/** Masks are mostly shorter than what they replace, so more source than the limit may fit. */
const sourceFor = (limit: number): number => 1.25 * limit;

/** The part of a text that `maskAndCut` reads. */
export function windowOf(text: string, limit: number): string {
  return text.slice(0, sourceFor(limit) + READ_AHEAD);
}

/** Masks first and cuts second, reading only a window of the text, so the work is bounded by what is kept. */
export function maskAndCut(text: string, limit: number, mask: (text: string, keepUpTo?: number) => string): CutText {
  const window = windowOf(text, limit);
  const isPartial = window.length < text.length;
  const masked = (isPartial ? mask(window, sourceFor(limit)) : mask(text)).toWellFormed();
  if (masked.length <= limit) return { text: masked, wasCut: isPartial };
  const head = masked.slice(0, limit - MARKER.cut.length).replace(/[\ud800-\udbff]$|\[[a-z]{0,8}$/, '');
  return { text: head + MARKER.cut, wasCut: true };
}
