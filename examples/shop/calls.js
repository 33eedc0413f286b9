// What the example agent asks for, in place of a model. The person and her card are made up.
export const ORDER = {
  sku: 'sku_101',
  quantity: 2,
  email: 'ada@example.com',
  payment: ['visa', '4111', '1111', '1111', '1111'].join(' '),
  note: 'Leave it with my neighbour at number 12',
};

export const PARCEL = { recipient: 'Ada Marlowe' };

const WORDINGS = ['running shoes', 'sneakers', 'trainers', 'shoes'];
const search = (query) => ['search_products', { query }];

/** A search that takes four wordings, an order that is polled, and some mistakes. */
export const LATER_CALLS = [
  ...WORDINGS.map(search),
  ...['raincoat', 'waterproof', 'anorak', 'jacket'].map(search),
  ['get_order', { order_id: 1042 }],
  ...Array.from({ length: 11 }, () => ['get_order', { order_id: 'ord_1042' }]),
  ...['walking boots', 'boots', 'trail'].map(search),
  ['refund_order', { order_id: 'ord_1042' }],
  ['cancel_order', { order_id: 'ord_1042' }],
];
