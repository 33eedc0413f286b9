import { scrub } from 'mcp-spans';
import { expect, test } from 'vitest';
import { CARD, EMAIL, PASSWORD as SECRET, TOKEN } from '../support/canaries.js';

const fullWidth = (text) => text.replace(/[!-~]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
const grouped = (gap) => CARD.match(/.{4}/g).join(gap);
const inResult = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value, null, 2) }] });

// Each case: a value, and the text that must not survive in it.
const REMOVED = [
  ...[' ', '-', '.', '\u00a0', '\u2009', '\u2013', '%20', '\u200b'].map((gap) => [
    { ref: `paid:${grouped(gap)}` },
    '1111',
  ]),
  [{ ref: fullWidth(CARD) }, '１１１１'],
  [{ ref: Number(CARD) }, '1111'],
  [{ ref: `${CARD}/1229` }, CARD],
  [{ ref: fullWidth(EMAIL) }, 'ｃａｎａｒｙ'],
  [{ ref: encodeURIComponent(encodeURIComponent(EMAIL)) }, 'canary'],
  [{ ref: `<${EMAIL.toUpperCase()}>` }, 'CANARY'],
  [{ ref: `mailto:${EMAIL}?subject=hi` }, 'canary'],
  [{ ref: 'jose\u0301.n\u0303@exämple.es' }, 'jose'],
  [{ ref: `/users/${EMAIL}/orders` }, 'canary'],
  [{ ref: 'tel:+14155550132' }, '5550132'],
  [{ ref: '+49\u00a030\u00a0901820' }, '901820'],
  [{ ref: '090-1234-5678' }, '5678'],
  [{ ref: '415.555.0132 x12' }, '0132'],
  [{ ref: '+٩٧١٥٠١٢٣٤٥٦٧' }, '١٢٣٤'],
  [{ ref: 'nl91abna0417164300' }, '0417'],
  [{ ref: 'FR14 2004 1010 0505 0001 3M02 606' }, '0505'],
  [{ ref: '219\u201109\u20119999' }, '9999'],
  [{ ref: '8.8.4.4:53' }, '8.8.4.4'],
  [{ ref: '[2606:4700:4700::1111]:443' }, '4700'],
  [{ ref: '::ffff:93.184.216.34' }, '216'],
  [{ mobileNumber: 4155550132 }, '0132'],
  [{ taxId: 219099999 }, '9999'],
  [{ DateOfBirth: '1984-03-02' }, '1984'],
  [{ location: { lat: 52.520008, lng: 13.404954 } }, '52.52'],
  [{ geometry: { type: 'Point', coordinates: [13.404954, 52.520008] } }, '13.40'],
  [{ shipping: { line1: '12 Elm Road', postal_code: 'N1 9GU' } }, 'Elm'],
  [{ customer: { name: 'Okonkwo' } }, 'Okonkwo'],
  [{ name: 'Ingrid Halvorsen' }, 'Ingrid'],
  [{ 'given-name': 'ingrid' }, 'ingrid'],
  [{ assignee: 'Ingrid Halvorsen' }, 'Ingrid'],
  [{ passportNo: 'X1234567' }, '1234567'],
  [{ cvv: 737 }, '737'],
  ...[
    'X-Api-Key',
    'clientSecrets',
    'PGPASSWORD',
    'db.pwd',
    'Set-Cookie',
    'privateKeyPem',
    'passphrase',
    'pin',
    'otp',
  ].map((name) => [{ [name]: SECRET }, SECRET]),
  [{ headers: [['Authorization', SECRET]] }, SECRET],
  [{ headers: [{ Name: 'x-auth-token', Value: SECRET }] }, SECRET],
  [{ fields: [{ key: 'last_name', value: 'Halvorsen' }] }, 'Halvorsen'],
  [{ ParameterKey: 'DBPassword', ParameterValue: SECRET }, SECRET],
  [{ op: 'replace', path: '/user/password', value: SECRET }, SECRET],
  [{ secret_name: 'prod/db', value: SECRET }, SECRET],
  [{ Name: '/prod/db', Type: 'SecureString', Value: SECRET }, SECRET],
  [{ id: 'password', newValue: SECRET }, SECRET],
  [{ type: 'name', password_value: SECRET }, SECRET],
  [{ propertyName: 'lastname', operator: 'EQ', value: 'Halvorsen' }, 'Halvorsen'],
  [{ filter: "last_name eq 'Halvorsen'" }, 'Halvorsen'],
  [{ telecom: [{ system: 'phone', value: '4155550132' }] }, '0132'],
  [{ name: { first: 'ingrid' } }, 'ingrid'],
  [{ family: 'Halvorsen', given: ['Halvorsen'] }, 'Halvorsen'],
  [
    {
      values: [
        ['Plan', 'Password', 'Seats'],
        ['pro', SECRET, 2],
      ],
    },
    SECRET,
  ],
  [{ columns: ['setting', 'value'], rows: [['password', SECRET]] }, SECRET],
  [{ csv: `plan,"password"\r\npro,${SECRET}` }, SECRET],
  [{ table: `| plan | dob |\n|-|-|\n| pro | 1984-03-02 |` }, '1984'],
  [{ command: `sshpass -p ${SECRET} ssh db` }, SECRET],
  [{ command: `mysqldump -p'a ${SECRET}' shop` }, SECRET],
  [{ ref: `postgres://app:a@b/${SECRET}@db/shop` }, SECRET],
  [{ location: [52.520008, 13.404954] }, '52.52'],
  [{ url: 'https://maps.example.com/@52.520008,13.404954,15z' }, '52.52'],
  [{ acct_num: '31926819', accountNo: '31926819', bank: { account: '31926819' } }, '31926819'],
  [{ env: [`DB_PASS=${SECRET}`] }, SECRET],
  [{ args: ['--password', SECRET] }, SECRET],
  [{ command: `mysql -uroot --password=${SECRET}` }, SECRET],
  [{ ref: `Server=db;User Id=sa;Pwd=${SECRET};` }, SECRET],
  [{ ref: `redis://:${SECRET}@cache:6379` }, SECRET],
  [{ url: `https://files.example/a.pdf?X-Amz-Signature=${SECRET}&v=2` }, SECRET],
  [{ url: `https://app.example/cb#access_token=${SECRET}` }, SECRET],
  [{ url: `https://a.example/?next=${encodeURIComponent(`/b?token=${SECRET}`)}` }, SECRET],
  [{ url: 'https://a.example/search?query=divorce+lawyer' }, 'divorce'],
  [{ ref: JSON.stringify(JSON.stringify({ value: SECRET, name: 'api_key' })) }, SECRET],
  [{ ref: `got:${JSON.stringify({ name: 'api_key', value: SECRET })}` }, SECRET],
  [{ [JSON.stringify({ name: 'api_key', value: SECRET })]: 1 }, SECRET],
  [{ ref: `prefix_${TOKEN}` }, 'C4n4ry'],
  [{ ref: JSON.stringify({ inner: JSON.stringify({ password: SECRET }) }) }, SECRET],
  [{ ref: `{"password":"${SECRET}` }, SECRET],
  [{ ref: `{'password': '${SECRET}'}` }, SECRET],
  [{ ref: `{"who":"${EMAIL.replace('@', '\\u0040')}"}` }, 'canary'],
  [{ columns: ['id', 'surname'], rows: [[1, 'Halvorsen']] }, 'Halvorsen'],
  [inResult([{ id: 1, notes: 'diabetic' }]), 'diabetic'],
  [{ content: [{ type: 'resource', resource: { uri: 'file:///a', blob: 'c2VjcmV0' } }] }, 'c2Vj'],
  ...[
    'she was told to leave the house',
    'Пожалуйста, перезвоните мне завтра утром',
    '請明天早上給我回電話',
    'أرجو الاتصال بي غدا صباحا',
    'कृपया मुझे कल सुबह फोन करें',
    '내일 아침에 전화해 주세요',
    'กรุณาโทรกลับพรุ่งนี้เช้า',
    'Θα σε πάρω αύριο το πρωί',
  ].map((sentence) => [{ ref: sentence }, sentence.slice(0, 5)]),
];

test.each(REMOVED.map((row, at) => [at, ...row]))('removes form %i', (_, value, gone) => {
  expect(JSON.stringify(value)).toContain(gone);
  expect(scrub(value).json).not.toContain(gone);
});

test.each([
  { max_tokens: 512, prompt_tokens: 20, token_count: 7, has_password: true, token_type: 'bearer' },
  { tool_name: 'get_order', content_type: 'text/html', file_name: 'report.pdf', hostname: 'db-1.internal' },
  { created_at: '2026-12-25T10:11:12.345+01:00', since: '25/12/2026', epoch: 1766683200, at_ms: '1766683200123' },
  {
    nanos: '1766683200123456789',
    snowflake: '1234567890123456789',
    order: 'ORD-2026-000123',
    isbn: '978-3-16-148410-0',
  },
  {
    id: '550e8400-e29b-41d4-a716-446655440000',
    trace_id: '4bf92f3577b34da6a3ce929d0e0e4736',
    args_hash: '123456789012',
  },
  { path: '/var/log/app/2026/12/25/server.log', repo: 'open-telemetry/opentelemetry-js', version: '1.22.3-rc.1' },
  { status: 'payment_failed', code: 'card_declined', sort: 'created_at desc', amount: 1234567.89, currency: 'EUR' },
  { url: 'https://api.example.com/v1/orders?page=2&limit=50', bind: '10.0.0.12:8080', timezone: 'America/New_York' },
  { message_id: 'msg_01', email_verified: false, session_count: 3, address_type: 'billing', query_time_ms: 12 },
  { model: 'gpt-4o-2024-08-06', cron: '0 9 * * 1-5', color: '#ff8800', arn: 'arn:aws:s3:::reports/2026' },
  { first: 10, sort_by: 'Created Date', pass_rate: 0.9, mail_folder: 'inbox', command: 'mkdir -p build' },
  {
    values: [
      ['Plan', 'Seats'],
      ['Pro', 2],
    ],
    csv: 'plan,seats\npro,2',
    metric: { id: 'x7Pw9', value: 3 },
  },
  { content: [{ type: 'text', text: '{"count":0,"ok":true}' }], isError: false },
])('keeps %j', (value) => {
  expect(scrub(value)).toEqual({ json: JSON.stringify(value), truncated: false });
});
