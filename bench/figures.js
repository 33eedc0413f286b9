export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
export const whole = (value) => Math.round(value).toLocaleString('en');

/**
 * The median, and the range that holds the true median with about 95% confidence, whatever the distribution. With
 * fewer than nine values, that is all of their range.
 */
export function spread(values, digits = 2) {
  const sorted = values.toSorted((a, b) => a - b);
  const outside = Math.max(0, Math.floor((sorted.length - 1) / 2 - 0.98 * Math.sqrt(sorted.length)));
  const [middle, low, high] = [median(sorted), sorted[outside], sorted.at(-1 - outside)].map((value) =>
    value.toFixed(digits),
  );
  return `${middle} (${low} to ${high})`;
}

/** For each round, how much more the first took than the second. */
export const differences = (rounds, base) => rounds.map((value, round) => value - base[round]);

/** Each round is set against the same round of the unit, so that a busy moment slows both. */
export const ratios = (rounds, unit) => rounds.map((value, round) => value / unit[round]);

/** In Markdown, as the docs have it. `rows` maps each row's name to its cells, by column. */
export function printTable(title, rows, corner = '') {
  const columns = [...new Set(Object.values(rows).flatMap(Object.keys))];
  const named = Object.entries(rows).map(([name, cells]) => [
    name,
    ...columns.map((column) => `${cells[column] ?? ''}`),
  ]);
  const lines = [[corner, ...columns], ...named];
  const widths = lines[0].map((_, at) => Math.max(3, ...lines.map((cells) => cells[at].length)));
  const rule = widths.map((width, at) => (at === 0 ? '-' : ':').padStart(width, '-'));
  const padded = (cell, at) => (at === 0 ? cell.padEnd(widths[at]) : cell.padStart(widths[at]));
  console.log(`\n${title}\n`);
  for (const cells of lines.toSpliced(1, 0, rule)) console.log(`| ${cells.map(padded).join(' | ')} |`);
}
