import { call, listing } from './spans.js';

const VISITS = 420;
const CLIENTS = ['support-agent', 'support-agent', 'desktop-chat', 'ide'];
const SCHEMA_BYTES = {
  search_orders: 812,
  get_order: 304,
  issue_refund: 655,
  export_invoices: 420,
  send_receipt: 388,
  merge_customers: 1190,
};

/** Two hours of an invented shop, the same every time: each finding is raised, and refunds fail for a while. */
export function shopTraffic() {
  let seed = 7;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const spans = [listing(SCHEMA_BYTES)];

  for (let visit = 0; visit < VISITS; visit++) {
    let at = Math.round((random() + random()) * 3_600_000);
    const client = CLIENTS[visit % CLIENTS.length];
    const inOutage = at > 4_300_000 && at < 5_000_000;
    const add = (tool, typicalMs, typicalBytes, outcome = 'ok', details = {}) => {
      const ms = Math.round(typicalMs * (0.5 + 2 * random() ** 3));
      const bytes = Math.round(typicalBytes * (0.5 + random()));
      const ours = { 'client.name': client, ...details };
      spans.push(call({ tool, at, ms, bytes, outcome, session: `s_${visit}`, args: String(at), with: ours }));
      at += ms + 3000;
    };

    while (random() < 0.33) add('search_orders', 110, 30, 'ok', { is_empty: true });
    add('search_orders', 140, 2600);
    if (random() < 0.02) add('get_order', 20, 90, 'tool_error', { error_code: 'not_found' });
    add('get_order', 25, 900);
    if (inOutage) add('issue_refund', 1500, 110, 'tool_error', { error_code: 'gateway_timeout' });
    else if (random() < 0.3) {
      if (random() < 0.2) add('issue_refund', 2, 160, 'invalid_arguments', { invalid_fields: ['amount'] });
      add('issue_refund', 380, 240);
    }
    if (random() < 0.08) add('export_invoices', 1700, 38_000);
    if (visit % 100 === 0) add('send_receipt', 210, 80);
  }
  return spans;
}
