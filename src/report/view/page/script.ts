/** It moves and copies what the page already holds, and never turns text into markup. */
export const SCRIPT = `
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const copyOf = (id) => document.getElementById(id).content.cloneNode(true);
const dialog = document.querySelector('dialog');
const filter = document.getElementById('filter');
const openedRows = new Map();

function sortBy(header) {
  const body = header.closest('table').tBodies[0];
  const direction = header.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
  for (const other of header.parentElement.cells) other.removeAttribute('aria-sort');
  header.setAttribute('aria-sort', direction > 0 ? 'ascending' : 'descending');

  const rows = all(':scope > :not(.opened)', body).sort((rowA, rowB) => {
    const [a, b] = [rowA.cells[header.cellIndex], rowB.cells[header.cellIndex]];
    if (!header.classList.contains('number')) return direction * a.textContent.localeCompare(b.textContent);
    // Cells with no value go last in both directions.
    return !a.dataset.value - !b.dataset.value || direction * (a.dataset.value - b.dataset.value);
  });
  for (const row of rows) body.append(row, ...(openedRows.has(row) ? [openedRows.get(row)] : []));
}

function toggleTool(row) {
  const wasOpen = openedRows.has(row);
  row.querySelector('button').setAttribute('aria-expanded', String(!wasOpen));
  if (wasOpen) {
    openedRows.get(row).remove();
    openedRows.delete(row);
    return;
  }
  const opened = document.createElement('tr');
  opened.className = 'opened';
  const cell = opened.insertCell();
  cell.colSpan = row.cells.length;
  cell.append(copyOf(row.id + '-detail'));
  row.after(opened);
  openedRows.set(row, opened);
}

function goToTool(id) {
  const row = document.getElementById(id);
  if (row.hidden) applyFilter((filter.value = ''));
  if (!openedRows.has(row)) toggleTool(row);
  row.querySelector('button').focus({ preventScroll: true });
  row.scrollIntoView({ inline: 'start' });
}

function goToCall(id) {
  const call = document.getElementById(id);
  call.open = true;
  call.querySelector('summary').focus({ preventScroll: true });
  call.scrollIntoView({ block: 'nearest' });
}

function openSession({ session, step }) {
  dialog.lastElementChild.replaceChildren(copyOf(session));
  dialog.showModal();
  const current = all('.steps > [data-step]', dialog).find((item) => item.dataset.step === step);
  current.setAttribute('aria-current', 'true');
  current.scrollIntoView({ block: 'center' });
}

function applyFilter(text) {
  const words = text.toLowerCase().split(/\\s+/);
  for (const row of all('tr[data-words]')) {
    row.hidden = !words.every((word) => row.dataset.words.toLowerCase().includes(word));
    if (openedRows.has(row)) openedRows.get(row).hidden = row.hidden;
  }
  const shown = all('.tool:not([hidden])').length;
  document.getElementById('shown').textContent = text ? shown + ' of ' + all('.tool').length : '';
}

const ACTIONS = [
  ['th button', (button) => sortBy(button.parentElement)],
  ['[data-tool]', ({ dataset }) => goToTool(dataset.tool)],
  ['[data-call]', ({ dataset }) => goToCall(dataset.call)],
  ['[data-session]', ({ dataset }) => openSession(dataset)],
  ['.tool', toggleTool],
];
document.addEventListener('click', ({ target }) => {
  // The backdrop is the only part of the dialog that its content does not cover.
  if (target === dialog) return dialog.close();
  const [selector, act] = ACTIONS.find(([selector]) => target.closest(selector)) ?? [];
  act?.(target.closest(selector));
});
filter?.addEventListener('input', () => applyFilter(filter.value));
`;
