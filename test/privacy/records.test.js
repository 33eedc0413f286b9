import fc from 'fast-check';
import { scrub } from 'mcp-spans';
import { describe, expect, test } from 'vitest';

// What goes here would stay by its name and its shape: only its place in its record tells.

const scrubbed = (value) => JSON.parse(scrub(value).json);
const answer = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] });

function removes(text, values) {
  test.each(values.map((value) => [value]))('%j', (value) => {
    expect(JSON.stringify(value)).toContain(text);
    for (const body of [value, answer(value)]) {
      const { json } = scrub(body);
      expect(json).not.toContain(text);
      expect(json).not.toBe('"[cut]"');
      expect(scrub(JSON.parse(json)).json).toBe(json);
    }
  });
}

function keeps(values) {
  test.each(values.map((value) => [value]))('keeps %j', (value) => expect(scrubbed(value)).toEqual(value));
}

const WORD = 'garden';
const RANDOM = ['x7Kp', '2mQ9', 'vLr4'].join('');

describe('a value that its record marks as secret', () => {
  removes(WORD, [
    ...['sensitive', 'isSecret', 'secured', 'masked', 'NoEcho'].map((flag) => ({
      key: 'A',
      value: WORD,
      [flag]: true,
    })),
    ...['encrypted', 'sensitive', 'CONCEALED', 'secret_text'].map((type) => ({ key: 'A', value: WORD, type })),
    { sensitive: 'true', default: { inner: WORD } },
    { is_secret: true, values: [{ value: WORD, context: 'all' }] },
    { computed: WORD, computedVisibility: 'masked' },
    { apiVersion: 'v1', data: { a: WORD }, kind: 'Secret' },
    { items: [{ data: { a: WORD }, type: 'kubernetes.io/tls' }] },
    { resourceType: 'secret', patchData: { data: { a: WORD } } },
    { stringData: { a: WORD }, secureValue: WORD, fromLiteral: [`a=${WORD}`] },
    { lease_duration: 0, data: { a: WORD } },
  ]);
  keeps([
    { key: 'A', value: WORD, sensitive: false, type: 'plain' },
    { kind: 'Secret', metadata: { name: 'db' } },
    { apiVersion: 'v1', kind: 'ConfigMap', data: { a: WORD } },
    { type: 'checkout.session.completed', data: { id: 'cs_1' } },
  ]);

  test('also when the mark lies past what is read', () => {
    const secret = { apiVersion: 'v1', data: { a: WORD, b: ','.repeat(20_000) }, kind: 'Secret' };
    expect(scrub(answer(secret)).json).not.toContain(WORD);
  });
});

describe('a random value in an environment', () => {
  removes(RANDOM, [
    { env: { STORE: RANDOM } },
    { env: [{ name: 'STORE', value: RANDOM }] },
    { Env: [`store=${RANDOM}`] },
    { Environment: { Variables: { Store: RANDOM } } },
    { envVars: { RPC_URL: `https://rpc.example/v3/${RANDOM}` } },
    { env: JSON.stringify({ store: RANDOM }) },
    { command: `STORE=${RANDOM} npm start` },
    { args: ['run', '-e', `STORE=${RANDOM}`] },
  ]);
  keeps([
    { env: { NODE_ENV: 'production', REGION: 'us-east-1', PORT: '8080', IMAGE: 'python:3.11-slim', APP_ID: RANDOM } },
    { env: ['PATH=/usr/local/bin:/usr/bin'], ref: RANDOM, other: RANDOM },
  ]);

  test.each(['0123456789abcdef', 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_'])(
    'at least 99 in 100 of 16 characters from %s go',
    (alphabet) => {
      const key = fc.string({ unit: fc.constantFrom(...alphabet.split('')), minLength: 16, maxLength: 16 });
      const keys = fc.sample(fc.noBias(key), { seed: 1, numRuns: 500 });
      expect(keys.filter((value) => scrub({ env: { A: value } }).json.includes(value)).length).toBeLessThanOrEqual(5);
    },
  );
});

describe('a password among arguments', () => {
  removes(WORD, [
    { argv: ['mysql', `-p${WORD}`] },
    { command: 'mysqldump', args: ['-h', 'db', `-p${WORD}`, 'shop'] },
    { command: 'redis-cli', args: ['-a', WORD] },
    { args: ['-uroot', `-p${WORD}`] },
    { args: ['-u', 'root', '-p', WORD] },
    { args: [`-p${WORD}7`] },
    { args: ['-u', `app:${WORD}`] },
    { args: [`--user=app:${WORD}`] },
    { args: ['smbclient', '-U', `app%${WORD}`] },
    { args: ['sqlcmd', '-U', 'sa', '-P', WORD] },
    { command: `curl -uapp:${WORD}` },
  ]);
  keeps([
    { args: ['docker', 'run', '-u', '1000:1000', '-p', '8080:80'] },
    { args: ['-u', 'app', '-p', '5432'] },
    { args: ['find', '.', '-print'], command: 'date -u +%Y' },
  ]);
});

describe('a name of common words', () => {
  removes('Long', [
    { name: [{ use: 'official', family: 'Long', given: ['May'] }] },
    { name: [{ use: 'usual' }, { given: ['May'], suffix: ['Long'] }] },
    { otherNames: { first: 'May', infix: 'Long' } },
    { given: 'May', family: 'Long' },
    { owner: { last: 'Long' } },
    { manager: { displayName: 'May Long' } },
    { resourceType: 'Practitioner', name: 'May Long' },
    { subject: { reference: 'Patient/1', display: 'May Long' } },
    { target: { reference: 'https://fhir.example/Practitioner/1', display: 'May Long' } },
    { members: [{ value: '2819c223', display: 'May Long' }] },
    { system: 'https://clinic.example/codes', code: 'a', display: 'Long' },
  ]);
  keeps([
    { name: { en: 'Red Shoe' }, first: 'abc123', last: 'def456' },
    { subject: { reference: 'Patient/1' }, issuer: { reference: 'Organization/1', display: 'Good Health Clinic' } },
  ]);
});

describe('a name in the name of a file or folder', () => {
  const paths = 'ifeoma_okonkwo_notes.py ifeoma-okonkwo.html src/IfeomaOkonkwoNotes.java /srv/old_ifeoma_okonkwo/a';
  removes('konkwo', [
    ...paths.split(' ').map((path) => ({ path })),
    { files: { 'ifeoma_okonkwo_notes.py': 1 } },
    { path: 'okonkwo_john_2024' },
  ]);
  removes('john', [{ path: 'john_green.js' }, { x: 'john' }, { id: 'note-to-john' }]);
  keeps([{ path: 'src/utils/kafka_consumer.py', file: 'zorbel.config.js', voice_id: 'emma', project: 'emma' }]);
});

describe('an account or a national id with a bad checksum', () => {
  removes('5320130', [
    ...['recipient', 'account', 'account_id', 'to', 'x'].map((field) => ({ [field]: 'DE89370400440532013001' })),
    { recipient: 'US13 3000 0005320130 121' },
    { payee: '0532013001', to_account: 532013001, accounts: ['12-5320130'] },
    { to: '532013001', amount: 4 },
    { authpassphrase: '05320130', community: '05320130' },
    { BankAccountDetails: '05320130', payee_info: 532013001, direct_numbers: ['5320130'], tax_withheld: 5320130 },
    { card: { number: '4000005320130000' }, identification: { number: '05320130' } },
    { debtorAccount: { other: { identification: '05320130' } } },
    { type: 'ssn', number: '005320130' },
    { cifnif: '05320130A', customer: '05320130A', taxIdentifier: 'B05320130' },
    { identifier: [{ type: { text: 'Internal' }, value: 'AB5320130' }] },
  ]);
  keeps([
    { account: '111122223333', region: 'us-east-1' },
    { account: 'acct_532013001', recipient: 'U53201300', to: 532013001, number: 532013001 },
    { document: { number: 'INV-5320130' }, recipient: { id: '1254459154682919' } },
  ]);
});

describe('a key that is a given name', () => {
  removes('lice', [{ inboxes: { Alice: [1], bob: [2] } }, { alice: { unread: 3 } }]);
});

describe('what only stands near something private', () => {
  keeps([
    { cvc_check: 'pass', before: '6113728f27ae82c7'.repeat(3).slice(0, 40), allowed_updates: ['email', 'tax_id'] },
    { credit_notes: [{ status: 'AUTHORISED', total: 40 }], auth_protocol: 'sha' },
    { '/srv/a.md': { file_hash: '88d2c39342fa8338'.repeat(4) } },
  ]);

  test('keys that are masked alike do not cost the body', () => {
    expect(scrubbed({ 'addr:street': 'a', 'addr:housenumber': 'b', id: 7 })).toEqual({
      'addr:[redacted]': '[redacted]',
      'addr:[redacted]#2': '[redacted]',
      id: 7,
    });
  });
});

describe('a value that a statement or a condition holds apart from its field', () => {
  const sql = 'UPDATE users SET password = $1 WHERE id = $2';
  removes(WORD, [
    { sql, params: [WORD, 7] },
    { text: sql, values: [WORD] },
    { statement: sql, queryParams: { first: WORD } },
    { domain: [['phone', '=', WORD]] },
    { where: [['password', 'in', [WORD]]] },
  ]);
  keeps([{ values: ['open', 'paid'] }, { domain: [['state', '=', 'done']] }]);
});

describe('a routing key or a primary key, which are credentials at PagerDuty and Azure', () => {
  removes(RANDOM, [{ routing_key: RANDOM.repeat(2) }, { primaryKey: RANDOM.repeat(2) }]);
  keeps([{ routing_key: 'orders.created' }, { primary_key: ['order_id', 42] }]);
});
