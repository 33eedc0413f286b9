import { scrub } from 'mcp-spans';
import { describe, expect, test } from 'vitest';
import { PASSWORD as SECRET } from '../support/canaries.js';

const scrubbed = (value) => JSON.parse(scrub(value).json);
const answer = (text) => ({ content: [{ type: 'text', text }] });

/** Each case: a value, and the pieces of text that must not survive in it. */
function removes(cases) {
  test.each(cases.map(([value, ...gone]) => [JSON.stringify(value).slice(0, 70), value, gone]))(
    '%s',
    (_, value, gone) => {
      const { json } = scrub(value);
      expect(gone.filter((piece) => JSON.stringify(value).includes(piece) && !json.includes(piece))).toEqual(gone);
      expect(scrub(JSON.parse(json)).json).toBe(json);
    },
  );
}

describe('a name or a street under a field that no rule knows', () => {
  const values =
    `Ifeoma Okonkwo | OKONKWO, IFEOMA | ifeoma okonkwo | ifeoma_okonkwo | IfeomaOkonkwo | i.okonkwo | Okonkwo
    | OKONKWO/IFEOMA | dr_okonkwo
    | OKONKWO^IFEOMA | Dr. Page | Bettina Price | Ruud van der Zwaan | Siobhán O'Farrell | Seo-yeon Baek | Łucja Żmuda
    | Пётр Лебедев | Νίκος Βλάχος | سلمى الحداد | נועה פרץ | अनिल जोशी | Phạm Thị Lụa
    | 周雨桐 | 長谷川 葵 | 松本葵 | ハセガワ アオイ | 長谷部様 | 박서준 | 남궁민수
    | 7 Church Way | Am Erlenbach 3a | Kerkstraat 18 | via Garibaldi 4 | 3 chemin des vignes | 港区芝公園4-2-8
    | 1971-08-30`.split(/\s+\| /);
  removes(values.map((value) => [{ x: value }, ...value.match(/[\p{L}\p{M}]{4,}|[\p{Lo}\p{M}]+|\d{4}/gu)]));
});

describe('a name in other places', () => {
  removes([
    [{ rows: [[7, 'Ifeoma Okonkwo', 'open']] }, 'Okonkwo'],
    [{ sql: 'UPDATE t SET a = $1', params: ['okonkwo', 7] }, 'okonkwo'],
    [{ path: '/srv/cv/okonkwo-resume.pdf' }, 'okonkwo'],
    [{ file: 'Scan_Okonkwo_2026.jpg' }, 'Okonkwo'],
    [{ url: 'https://files.example/Clients/Ifeoma%20Okonkwo/' }, 'Ifeoma', 'Okonkwo'],
    [{ url: 'https://wiki.example/Plan-for-Ifeoma-7' }, 'Ifeoma'],
    [{ hostname: 'Ifeomas-MacBook-Air.local' }, 'Ifeoma'],
    [{ filter: "endswith(x,'Okonkwo') and y eq 1" }, 'Okonkwo'],
    [{ scores: { 'Ifeoma Okonkwo': 3 } }, 'Okonkwo'],
    [{ label: 'Ifeoma Okonkwo' }, 'Okonkwo'],
    [{ pattern: '**/Ifeoma*' }, 'Ifeoma'],
    [{ name: 'okonkwo', entityType: 'person' }, 'okonkwo'],
    [{ branchId: 'ifeoma-okonkwo' }, 'okonkwo'],
    [{ path: 'hr/ifeoma-okonkwo/plan.json' }, 'okonkwo'],
    [{ label: 'Your name here', value: 'ifeoma' }, 'ifeoma'],
  ]);
});

describe('a login', () => {
  removes(
    [
      { login: 'ikalu' },
      { command: 'sudo -u ikalu ls' },
      { url: 'https://ikalu.github.io/' },
      { head: 'ikalu:fix-retry' },
      { id: 'github|ikalu' },
      { acknowledgers: ['ikalu'] },
      { reviewers: ['ikalu7'] },
      { author: { slug: 'ikalu' } },
      { name: 'ikalu', is_bot: false },
      { customer_id: 'ikalu' },
      { channel: '@ikalu' },
      { key: 'session:user:ikalu' },
      { path: '/api/members/ikalu/keys' },
      { path: '~ikalu/bin' },
      { path: '/mnt/c/Users/ikalu' },
      { command: 'ssh ikalu@bastion' },
      { x: 'CORP\\ikalu' },
      { branch: 'ikalu/ops-12-retry' },
      { owner: { login: 'ikalu' }, clone_url: 'https://git.example/ikalu/notes.git' },
    ].map((value) => [value, 'ikalu']),
  );
});

describe('other languages, pay, health and labels for people', () => {
  removes([
    ...[
      'Kundenadresse',
      'date_de_naissance',
      'codiceFiscale',
      'номер_телефона',
      '携帯番号',
      '연락처',
      'estado_civil',
    ].map((name) => [{ [name]: 'x1' }, 'x1']),
    [{ netPay: 3120, sueldo: 3121, 基本給: 3122 }, '3120', '3121', '3122'],
    [{ employee_id: 4, payout_amount: 3120 }, '3120'],
    [{ compensation: { rate: 31.5, unit: 'hour' } }, '31.5'],
    [{ allergies: [{ type: 'shellfish' }] }, 'shellfish'],
    [{ x: ['metformin', 'divorced'] }, 'metformin', 'divorced'],
    [{ system: 'http://snomed.info/sct', code: '386' }, '386'],
    [{ element: 'Password text field', value: SECRET }, SECRET],
    [{ selector: '#phone-input-id', value: 'x1' }, 'x1'],
    [{ 'Date of birth (ISO format)': 'x1' }, 'x1'],
  ]);
});

describe('a national id by its checksum', () => {
  // Published specimens, and numbers made up to fit. The same number with its last digit changed is nobody's.
  test.each([
    ['Belgium', '85.07.30-033.28'],
    ['Brazil', '12345678909'],
    ['Canada', '130692544'],
    ['China', '110105198506140027'],
    ['France', '255081416802538'],
    ['Germany', '86095742719'],
    ['India', '234123412346'],
    ['Japan', '123456789018'],
    ['Netherlands', '111222333'],
    ['Norway', '25076510094'],
    ['Poland', '44051401359'],
    ['South Africa', '8001015009087'],
    ['Sweden', '811228+9874'],
    ['Türkiye', '10000000146'],
    ['United Kingdom', '9434765919'],
    ['Chile', '12.345.678-5'],
  ])('%s', (_, id) => {
    const other = id.replace(/\d$/, (digit) => (Number(digit) + 3) % 10);
    expect(scrubbed({ x: id, y: other })).toEqual({ x: '[redacted]', y: other });
  });
});

describe('a secret by its position', () => {
  removes(
    [
      { command: `AUTH app ${SECRET}` },
      { command: `redis-cli -h cache auth ${SECRET}` },
      { command: `ACL SETUSER app on >${SECRET}` },
      { command: 'AUTH', args: ['app', SECRET] },
      { command: `SET greeting ${SECRET}` },
      { argv: ['HELLO', '3', 'AUTH', 'app', SECRET] },
      { argv: ['config', 'set', 'masterauth', SECRET] },
      { argv: ['redis-cli', '-a', SECRET] },
      { argv: ['curl', '-u', `app:${SECRET}`] },
      { command: `echo ${SECRET} | sudo -S ls` },
      { env: { SSHPASS: SECRET, OPENAIKEY: SECRET, smtppass: SECRET, psk: SECRET } },
      { argv: ['srv', '-p', `X${SECRET}`], command: `srv -p X${SECRET}` },
      { command: `tool set api_key ${SECRET}` },
    ].map((value) => [value, SECRET]),
  );
});

test.each([
  ['/home/ikalu/src/app.ts', '/home/[redacted]/src/app.ts'],
  ['C:\\Users\\Ifeoma Kalu\\src\\app.ts', 'C:\\Users\\[redacted]\\src\\app.ts'],
  ['arn:aws:sts::111122223333:assumed-role/Audit/ikalu', 'arn:aws:sts::111122223333:assumed-role/Audit/[redacted]'],
])('the rest of %s stays', (path, expected) => {
  expect(scrubbed({ path })).toEqual({ path: expected });
});

test('an error member keeps a code, and never its wording', () => {
  const body = {
    error: 'No such bed',
    errors: [{ type: 'bad_bed', hint: 'bed gone' }],
    last_error: 'bed_not_found',
    err: '没有床',
  };
  expect(JSON.parse(scrubbed(answer(JSON.stringify(body))).content[0].text)).toEqual({
    error: '[redacted]',
    errors: [{ type: 'bad_bed', hint: '[redacted]' }],
    last_error: 'bed_not_found',
    err: '[redacted]',
  });
});

test.each([
  {
    status: { name: 'In Review' },
    priority: { name: 'Høy' },
    name: 'Quarterly Sales Report',
    step: 'Awaiting Approval',
  },
  { sid: `SM${'3f9a'.repeat(8)}`, file_id: 'q7Xw2Zk9Rv4Tb8Nj3Hc6Lm5Pd'.repeat(2), channel_id: '4111111111111111110' },
  { id: 4222222222222, assignee: 'me', author: 'U04AB12CD', customer: 'cus_Ab12', to: 'EUR', user_id: 'emp-1042' },
  { owner: 'kalulabs', repo: 'ledger', package: '@kalulabs/ledger', url: 'https://github.com/kalulabs/ledger' },
  { zone: 'America/Los_Angeles', path: 'src/users/profile.ts', route: '/users/42/orders', grant: 'user:read' },
  { jql: 'project = OPS AND status = "In Progress" ORDER BY created DESC', 状态: '已完成', step: '试用期' },
  { compensation: [{ id: 'c_1', currency: 'EUR', effective_date: '2026-01-01' }], sku: 'A1', title: 'Merino Sock' },
  { status: 'Waiting for customer reply', podIP: '10.0.0.4', job_title: 'Head of Sales', source: 'Kalupress' },
  answer('42'),
  answer('-3.25'),
])('keeps %j', (value) => {
  expect(scrubbed(value)).toEqual(value);
});

test('a list of personal records keeps its ids and types, unless the user names its field', () => {
  const body = { phones: [{ id: 'p_1', type: 'work', number: 'x1', since: '1984-01-02' }] };
  expect(scrubbed(body)).toEqual({ phones: [{ id: 'p_1', type: 'work', number: '[redacted]', since: '[redacted]' }] });
  expect(scrub(body, { redact: { fields: ['phone'] } }).json).toBe('{"phones":"[redacted]"}');
});

test.each([(row, column) => ({ row, column }), (row, column) => ({ address: `${'AB'[column - 1]}${row}` })])(
  'a flat list of cells is read as a table',
  (place) => {
    const cells = (rows) =>
      rows.flatMap((row, down) => row.map((value, across) => ({ ...place(down + 1, across + 1), value })));
    const table = (salary) => ({
      cells: cells([
        ['Seats', 'Salary'],
        [3, salary],
      ]),
    });
    expect(scrubbed(table(51_000))).toEqual(table('[redacted]'));
  },
);

test('a path in `fields` removes its last step, and one in `allowFields` lists nothing', () => {
  const body = { patient: { ward: 'w1', home_ward: 'w2' } };
  expect(scrub(body, { redact: { fields: ['$.patient[*].ward'] } }).json).toBe(
    '{"patient":{"ward":"[redacted]","home_ward":"w2"}}',
  );
  expect(scrub(body, { redact: { allowFields: ['patient.ward'] } }).json).not.toContain('w1');
});

test('what only looks harmless still goes', () => {
  const key = `gh${'p'}_${'q7Xw2Zk9Rv4T'.repeat(3)}`;
  const body = { sid: 'x7Pw9', card_id: '4111111111111111', file_id: key, connection_string: `host=db pwd=${SECRET}` };
  expect(Object.values(scrubbed(body))).toEqual(['[secret]', '[card]', '[secret]', '[secret]']);
  expect(scrubbed(answer('4155550132'))).toEqual(answer('[redacted]'));
  expect(scrubbed({ connectionString: `postgres://app:${SECRET}@db/shop` }).connectionString).toBe(
    'postgres://[secret]@db/shop',
  );
});
