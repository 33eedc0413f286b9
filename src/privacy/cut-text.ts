import { MARKER } from './markers.js';

/** How far past the kept part the rules read, so that a secret across the cut is seen whole. */
export const READ_AHEAD = 1024;

export interface CutText {
  readonly text: string;
  readonly wasCut: boolean;
}

/** Masks first and cuts second, reading only a window of the text, so the work is bounded by what is kept. */
export function maskAndCut(text: string, limit: number, mask: (text: string, keepUpTo?: number) => string): CutText {
  // Masks are shorter than what they replace, so more source than `limit` may fit.
  const keepUpTo = 2 * limit;
  const isPartial = text.length > keepUpTo + READ_AHEAD;
  const masked = (isPartial ? mask(text.slice(0, keepUpTo + READ_AHEAD), keepUpTo) : mask(text)).toWellFormed();
  if (masked.length <= limit) return { text: masked, wasCut: isPartial };
  const head = masked.slice(0, limit - MARKER.cut.length).replace(/[\ud800-\udbff]$|\[[a-z]{0,8}$/, '');
  return { text: head + MARKER.cut, wasCut: true };
}
