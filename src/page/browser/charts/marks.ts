import type { ReleaseChange } from '../../../report/analysis/releases.js';

const CHARACTER_PX = 6.6;
const GAP_PX = 6;

export interface Label {
  readonly text: string;
  readonly leftPx: number;
}

export function releaseInWords({ server, release, is_rollback }: ReleaseChange): string {
  return [server, is_rollback && 'back to', release].filter(Boolean).join(' ');
}

/**
 * The name of each release, if there is room for all. If not, each has its number in the list under the charts, and
 * close ones share a label, so that none hides another.
 */
export function labelsOf(names: readonly string[], xs: readonly number[], widthPx: number): Label[] {
  const lengthOf = (text: string): number => text.length * CHARACTER_PX;
  const placed = (text: string, from: number, to: number): Label => {
    const leftPx = ((xs[from] as number) + (xs[to] as number) - lengthOf(text)) / 2;
    return { text, leftPx: Math.max(0, Math.min(leftPx, widthPx - lengthOf(text))) };
  };
  const reaches = ({ text, leftPx }: Label, px: number): boolean => leftPx + lengthOf(text) > px;
  const collides = (label: Label, next?: Label): boolean => reaches(label, next ? next.leftPx - GAP_PX : widthPx + 1);

  const named = names.map((name, index) => placed(name, index, index));
  if (!named.some((label, index) => collides(label, named[index + 1]))) return named;

  const numbered = (from: number, to: number): Label & { from: number } => ({
    ...placed(from === to ? `${to + 1}` : `${from + 1}–${to + 1}`, from, to),
    from,
  });
  const labels: ReturnType<typeof numbered>[] = [];
  for (const index of names.keys()) {
    let label = numbered(index, index);
    for (let last = labels.at(-1); last && collides(last, label); last = labels.at(-1)) {
      label = numbered(last.from, index);
      labels.pop();
    }
    labels.push(label);
  }
  return labels;
}
