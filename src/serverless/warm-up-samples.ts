import type { Fields } from '../methods/fields.js';

// What the warm-up reads. Text that few rules match makes the most of them run. It differs by round, as verdicts are kept.

export const TOOL = {
  name: 'mcp_spans_warm_up',
  annotations: { readOnlyHint: true },
  inputSchema: { type: 'object', properties: { query: { type: 'string' }, item_id: { type: 'string' } } },
};

export const HANDLERS_ATTRIBUTES = {
  'url.full': 'https://example.com/items/12?page=2',
  'db.query.text': "SELECT title FROM items WHERE id = 'a'",
  'item.kind': 'book',
};

export const VALUES = ['it_4Kq7', 'Jo Doe', 'Blue Shoes by Jo Doe', 'jo.doe/item-12.txt', '2025550100', 'open'];

export const argumentsIn = (round: number): Fields => ({
  query: `blue shoes ${round}`,
  item_id: `it_9x${round}`,
  page: 2,
});

const record = (round: number): Fields => ({
  id: `it_${round}4Kq7`,
  title: `Blue shoes in size 4${round}`,
  status: 'open',
  price: 19.5,
  created_at: `2026-01-1${round}T09:30:00Z`,
  owner: { name: 'Jo Doe', email: `jo${round}@example.com` },
  url: `https://example.com/items/${round}?ref=a%20b`,
  path: `/srv/items/item-${round}.txt`,
  value: `Call Jo Doe on +1 202 555 010${round}`,
  [`extraField${round}`]: [`Jo${round} Doe`, `2026-01-1${round}`, `a=${round}`],
});

const saying = (text: string, isError = false): Fields => ({ result: { content: [{ type: 'text', text }], isError } });

/** A real stack would name files, which would then be looked for on the disk. */
const errorSaying = (message: string): Error =>
  Object.assign(new Error(message), { stack: `Error: ${message}\n    at run (worker.js:1:2)` });

export const repliesIn = (round: number): (Fields | Error)[] => [
  saying(JSON.stringify({ items: [record(round)], total: 1 })),
  saying(`Found 1${round} items for "blue shoes":\n- Blue shoes (it_4Kq7)`),
  saying('[]'),
  saying(`Error: the item "it_${round}" went sideways at step 3, so it was set aside`),
  saying(JSON.stringify({ error: { code: `set_aside_${round}`, message: 'The item went sideways' } }), true),
  errorSaying(`Item it_${round} went sideways on 2026-01-10`),
  { error: { code: -32602, message: `Invalid arguments for tool ${TOOL.name}: page: went sideways ${round}` } },
];
