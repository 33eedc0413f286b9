export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --ink: #1b2230; --faint: #616b7c; --rule: #e3e6ec;
  --blue: #3b6fe0; --violet: #8a4fd3; --amber: #d69000; --good: #17784a; --fair: #96600a; --poor: #c9353f;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #12151b; --card: #1b2029; --ink: #e6e9ef; --faint: #98a2b3; --rule: #2c3340;
    --blue: #6f9bff; --violet: #b88cf2; --amber: #e6b04f; --good: #55c993; --fair: #e6b04f; --poor: #ff7b83;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid var(--blue); outline-offset: 1px; border-radius: 3px; }
body { max-width: 1240px; margin: 0 auto; padding: clamp(10px, 2.5vw, 28px); background: var(--page); color: var(--ink);
  font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 22px; }
h2, h3, figcaption { margin: 0 0 8px; font-size: 14px; font-weight: 600; }
p, ol, ul, dl, dd, figure { margin: 0; }
ol, ul { padding-left: 24px; }
li + li { margin-top: 3px; }
header p, small, dt, li::marker { color: var(--faint); font-weight: 400; }
main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; margin-top: 16px; }
.card { min-width: 0; padding: 14px 18px; background: var(--card);
  border: 1px solid var(--rule); border-radius: 10px; }
.scroller { overflow-x: auto; container-type: inline-size; margin: 0 -4px; padding: 0 4px; }
.heading { display: flex; flex-wrap: wrap; gap: 4px 12px; align-items: baseline; margin-bottom: 6px; }
.heading h2 { flex: 1; margin: 0; }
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
.release path { stroke: var(--ink); stroke-dasharray: 3 2; }
.release text { fill: var(--ink); }
.calls, .p50 { color: var(--blue); }
.p95, .unflagged { color: var(--violet); }
.errors, .poor { color: var(--poor); }
.empty { color: var(--amber); }
.fair { color: var(--fair); }
.good { color: var(--good); }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 8px; text-align: left; }
th { color: var(--faint); font-size: 12px; font-weight: 400; white-space: nowrap; }
td { border-top: 1px solid var(--rule); }
td:not(.number) { white-space: nowrap; }
td.words { min-width: 16em; white-space: normal; }
tr > :first-child { padding-left: 0; }
tr > :last-child { padding-right: 0; }
.scroller + small { display: block; margin-top: 8px; }
.number { text-align: right; white-space: nowrap; }
button { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: left; cursor: pointer; }
a, .link { color: var(--blue); text-decoration: none; }
a:hover, .link:hover, li button:hover { text-decoration: underline; }
li button { font-weight: 700; }
input { width: min(260px, 100%); padding: 4px 10px; border: 1px solid var(--rule); border-radius: 6px;
  background: var(--page); color: inherit; font: inherit; }
th[aria-sort], th button:hover { color: var(--ink); }
th[aria-sort=ascending] button::after { content: " ↑"; }
th[aria-sort=descending] button::after { content: " ↓"; }
.score { display: inline-block; min-width: 40px; border-radius: 10px; text-align: center; font-weight: 600;
  background: color-mix(in srgb, currentColor 13%, transparent); }
.bar { display: inline-block; width: calc(100% - 4.5em); height: 10px; color: var(--blue); }
.bar + span { display: inline-block; width: 4em; }
td:has(.bar) { width: 55%; }

.tool { cursor: pointer; }
.tool:hover, summary:hover { background: var(--page); }
.tool button { font-weight: 600; }
.tool button::before, summary::before { content: "›"; display: inline-block; width: 6px; margin: 0 8px 0 2px;
  color: var(--faint); font-weight: 400; }
.tool [aria-expanded=true]::before, details[open] summary::before { rotate: 90deg; }
tr.opened > td { padding: 0 0 12px; border: 0; white-space: normal; }
/* As wide as what shows of the table, wherever that is scrolled to. */
.detail { position: sticky; left: 0; display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; width: 100cqw;
  padding: clamp(6px, 1.2vw, 12px); border-radius: 10px; background: var(--page); }
.detail .card { padding: 10px 12px; }
details { border-top: 1px solid var(--rule); }
summary { padding: 6px 0; list-style: none; cursor: pointer; }
summary > * { margin-right: 8px; }
.call { display: grid; gap: 8px; padding: 0 0 12px 16px; }
.call dl, .call nav { display: flex; flex-wrap: wrap; gap: 4px 20px; }
.call dd { font-size: 13px; font-weight: 400; }
.call .pair { --least: 320px; gap: 8px; }
pre, code { font: 12px/1.45 ui-monospace, monospace; }
pre { max-height: 260px; margin: 0; padding: 8px 10px; overflow: auto; border-radius: 6px; background: var(--page);
  white-space: pre-wrap; }

dialog { width: min(820px, 100vw - 16px); max-width: none; padding: 0; border: 1px solid var(--rule); border-radius: 10px;
  background: var(--card); color: inherit; }
dialog::backdrop { background: #0008; }
dialog > div { padding: 14px 18px; }
dialog form { position: sticky; top: 0; float: right; padding: 14px 18px; background: var(--card); }
.steps { margin: 8px 0; padding: 0; list-style: none; font-size: 13px; }
.steps li { margin: 0; padding: 5px 10px; border-left: 3px solid var(--rule); }
.steps li > * { margin-right: 6px; }
.steps code, .steps q { display: block; }
.steps code, .steps .pause { color: var(--faint); }
.steps q { quotes: none; }
.steps .pause { border-left-style: dotted; font-style: italic; }
.steps [aria-current] { border-color: var(--blue); background: var(--page); }
`;
