export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --ink: #1b2230; --faint: #616b7c; --rule: #e3e6ec;
  --blue: #3b6fe0; --violet: #8a4fd3; --good: #17784a; --fair: #96600a; --poor: #c9353f;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #12151b; --card: #1b2029; --ink: #e6e9ef; --faint: #98a2b3; --rule: #2c3340;
    --blue: #6f9bff; --violet: #b88cf2; --good: #55c993; --fair: #e6b04f; --poor: #ff7b83;
  }
}
* { box-sizing: border-box; }
body { max-width: 1240px; margin: 0 auto; padding: 28px; background: var(--page); color: var(--ink);
  font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 22px; }
h2, figcaption { margin: 0 0 8px; font-size: 14px; font-weight: 600; }
p, ol, ul, dl, dd, figure { margin: 0; }
ol, ul { padding-left: 24px; }
li + li { margin-top: 3px; }
header p, small, dt, li::marker { color: var(--faint); font-weight: 400; }
main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; margin-top: 16px; }
.card { min-width: 0; padding: 14px 18px; overflow-x: auto; background: var(--card);
  border: 1px solid var(--rule); border-radius: 10px; }
.totals, .charts, .pair { display: grid; gap: 14px;
  grid-template-columns: repeat(auto-fit, minmax(min(var(--least), 100%), 1fr)); }
.totals { --least: 150px; }
.charts { --least: 300px; }
.pair { --least: 420px; }
dt { font-size: 12px; }
dd { font-size: 22px; font-weight: 600; }
svg { display: block; width: 100%; }
svg line { stroke: var(--rule); }
svg text { fill: var(--faint); font-size: 10px; }
svg rect, svg circle { fill: currentColor; }
svg polyline { fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linejoin: round; }
.calls, .p50 { color: var(--blue); }
.p95 { color: var(--violet); }
.errors, .poor { color: var(--poor); }
.fair { color: var(--fair); }
.good { color: var(--good); }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 8px; text-align: left; }
th { color: var(--faint); font-size: 12px; font-weight: 400; white-space: nowrap; }
td { border-top: 1px solid var(--rule); }
td:not(.number) { min-width: 9.5em; }
tr > :first-child { padding-left: 0; }
tr > :last-child { padding-right: 0; }
table + small { display: block; margin-top: 8px; }
.number { text-align: right; white-space: nowrap; }
th button { padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer; }
th[aria-sort], th button:hover { color: var(--ink); }
th[aria-sort=ascending] button::after { content: " ↑"; }
th[aria-sort=descending] button::after { content: " ↓"; }
.score { display: inline-block; min-width: 40px; border-radius: 10px; text-align: center; font-weight: 600;
  background: color-mix(in srgb, currentColor 13%, transparent); }
`;

export const SORT_SCRIPT = `
for (const button of document.querySelectorAll('th button')) {
  button.addEventListener('click', () => {
    const header = button.closest('th');
    const body = header.closest('table').tBodies[0];
    const ascending = header.getAttribute('aria-sort') !== 'ascending';
    for (const other of header.parentElement.cells) other.removeAttribute('aria-sort');
    header.setAttribute('aria-sort', ascending ? 'ascending' : 'descending');

    const rows = [...body.rows].sort((rowA, rowB) => {
      const [a, b] = [rowA.cells[header.cellIndex], rowB.cells[header.cellIndex]];
      const direction = ascending ? 1 : -1;
      if (!header.classList.contains('number')) return direction * a.textContent.localeCompare(b.textContent);
      // Cells with no value go last in both directions.
      return !a.dataset.value - !b.dataset.value || direction * (a.dataset.value - b.dataset.value);
    });
    for (const row of rows) body.append(row);
  });
}
`;
