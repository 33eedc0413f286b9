import { call, listing, seededRandom } from './spans.js';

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

const DEPLOY_AT = 4_200_000;
const TIMED_OUT = {
  error_reason: 'timeout',
  error_code: 'gateway_timeout',
  upstream_status: 504,
  error_outline: 'Request to … timed out after … seconds',
};
const NOT_FOUND = { error_reason: 'not_found', error_code: 'not_found', error_outline: '… not found' };
const BAD_AMOUNT = {
  error_reason: 'invalid_input',
  invalid_fields: ['amount'],
  error_outline: 'Invalid arguments … expected number at amount',
};

/** Two hours of an invented shop, the same every time. Refunds time out for a while after release 1.5.0. */
export function shopTraffic() {
  const random = seededRandom(7);
  const spans = [listing(SCHEMA_BYTES, { server: 'shop' })];

  for (let visit = 0; visit < VISITS; visit++) {
    let at = Math.round((random() + random()) * 3_600_000);
    const client = CLIENTS[visit % CLIENTS.length];
    const version = at < DEPLOY_AT ? '1.4.2' : '1.5.0';
    const inOutage = at > DEPLOY_AT && at < 5_000_000;
    const order = { order_id: `ord_${visit}` };
    const add = (tool, typicalMs, typicalBytes, args, outcome = 'ok', details = {}) => {
      const ms = Math.round(typicalMs * (0.5 + 2 * random() ** 3));
      const bytes = Math.round(typicalBytes * (0.5 + random()));
      const ours = { 'client.name': client, 'server.name': 'shop', 'server.version': version, text_bytes: bytes };
      const text = outcome !== 'ok' ? '[redacted]' : details.is_empty ? [] : { ...order, email: '[redacted]' };
      const attributes = {
        'gen_ai.tool.call.arguments': JSON.stringify(args),
        'gen_ai.tool.call.result': JSON.stringify({ content: [{ type: 'text', text }] }),
      };
      const session = `s_${visit}`;
      spans.push(
        call({ tool, at, ms, bytes, outcome, session, args: `${at}`, attributes, with: { ...ours, ...details } }),
      );
      at += ms + Math.round(1000 + 9000 * random() ** 3);
    };

    while (random() < 0.2) add('search_orders', 110, 30, { query: '[redacted]' }, 'ok', { is_empty: true });
    add('search_orders', 140, 2600, { query: '[redacted]', limit: 20 });
    if (random() < 0.02) add('get_order', 20, 90, { order_id: 'ord_0' }, 'tool_error', NOT_FOUND);
    add('get_order', 25, 900, order);
    if (inOutage) add('issue_refund', 1500, 110, { ...order, amount: 12 }, 'tool_error', TIMED_OUT);
    else if (random() < 0.3) {
      if (random() < 0.2) add('issue_refund', 2, 160, { ...order, amount: '12' }, 'invalid_arguments', BAD_AMOUNT);
      add('issue_refund', 380, 240, { ...order, amount: 12 });
    }
    if (random() < 0.08) add('export_invoices', 1700, 38_000, { year: 2026 });
    if (visit % 100 === 0) add('send_receipt', 210, 80, order);
  }
  return spans;
}
