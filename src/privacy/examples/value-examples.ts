import { countries } from '../values/national-ids.js';
import { OPAQUE_LENGTH } from '../values/opaque.js';

export interface ValueExamples {
  readonly description: string;
  /** Text that the rule matches, and the part of it that must go (by default all of it). */
  readonly masked: readonly (readonly [text: string, gone?: string])[];
  readonly kept: readonly string[];
}

/** Random-looking but fixed filler, so that nothing shaped like a credential stands in the source. */
export function sampleKey(length: number, alphabet = 'q7Xw2Zk9Rv4Tb8Nj3Hc6Lm5Pd'): string {
  return Array.from({ length }, (_, index) => alphabet[(index * 7) % alphabet.length]).join('');
}

/** By the name of the rule. */
export const VALUE_EXAMPLES: Readonly<Record<string, ValueExamples>> = {
  'private key': {
    description: 'A PEM private key, to its end line or to the end of the text',
    masked: [[`-----BEGIN EC ${'PRIVATE'} KEY-----\n${sampleKey(24)}\n`, sampleKey(24)]],
    kept: ['PRIVATE KEY'],
  },
  JWT: {
    description: 'A JSON Web Token, signed or not',
    masked: [[`ey${'J'}${sampleKey(12)}.${sampleKey(14)}.${sampleKey(9)}`]],
    kept: ['keyJoin'],
  },
  'authorization scheme': {
    description: 'What follows `Bearer`, `Basic` or `Token`, unless it is a plain word',
    masked: [
      [`Bearer ${sampleKey(18)}`, sampleKey(18)],
      [`basic ${sampleKey(14)}==`, sampleKey(14)],
    ],
    kept: ['bearer', 'Basic plan'],
  },
  'URL credentials': {
    description: 'The user and password in a URL, a DSN or `-u user:password`; the host stays',
    masked: [
      [`postgres://app:${sampleKey(10)}@db.internal/shop`, sampleKey(10)],
      [`jdbc:oracle:thin:app/${sampleKey(10)}@db`, sampleKey(10)],
    ],
    kept: ['postgres://db.internal:5432/shop'],
  },
  'password flag': {
    description: 'The value of a flag such as `-p`, after a user or a program that takes a password there',
    masked: [
      [`mysql -uroot -p${sampleKey(8)} shop`, sampleKey(8)],
      [`redis-cli -a ${sampleKey(8)}`, sampleKey(8)],
      [`sqlcmd -S db -P ${sampleKey(8)}`, sampleKey(8)],
      [`ldapsearch -x -w ${sampleKey(8)}`, sampleKey(8)],
    ],
    kept: ['mkdir -p build', 'redis-cli -p 6379'],
  },
  'Redis password': {
    description: 'The arguments of `AUTH`, also in `HELLO`; a password in `CONFIG SET`; those that an error repeats',
    masked: [
      [`AUTH ${sampleKey(9)}`, sampleKey(9)],
      [`hello 3 auth default ${sampleKey(9)}`, sampleKey(9)],
      [`CONFIG SET requirepass ${sampleKey(9)}`, sampleKey(9)],
    ],
    kept: ['auth required', 'gh auth status'],
  },
  'vendor key': {
    description: 'A key with a known prefix: GitHub, GitLab, AWS, Google, Slack, Stripe, OpenAI, npm and others',
    masked: [
      [`gh${'p'}_${sampleKey(36)}`],
      [`sk_${'live'}_${sampleKey(16)}`],
      [`AK${'IA'}${sampleKey(16, 'QWZXJ2357')}`],
    ],
    kept: ['cus_QXg1o8vcGmoR32', 'task-management'],
  },
  webhook: {
    description: 'The path of a Slack, Discord or Teams webhook, which is its credential',
    masked: [[`https://hooks.${'slack'}.com/services/T1/B2/${sampleKey(12)}`, sampleKey(12)]],
    kept: ['https://example.com/webhooks/orders'],
  },
  'sign-in link': {
    description: 'The token in the path of a link that resets a password, confirms an address or signs someone in',
    masked: ['reset-password', 'magic-link', 'email/verify'].map((step) => [
      `https://example.com/${step}/9${sampleKey(20)}`,
      sampleKey(20),
    ]),
    kept: ['https://example.com/docs/reset-password/steps', 'src/verify/main.ts'],
  },
  'data URI': {
    description: 'The content of a `data:` URI',
    masked: [['data:text/plain;base64,SGVsbG8=', 'SGVsbG8']],
    kept: ['data:ready'],
  },
  'opaque run': {
    description: `${OPAQUE_LENGTH} or more key characters that are not words, a path or a UUID`,
    masked: [[sampleKey(44)]],
    kept: [
      'how-to-configure-the-collector-for-a-fleet-of-servers',
      'packages/instrumentation-http/src/internal/types.ts',
    ],
  },
  email: {
    description: 'An email address, in any script',
    masked: [['first.last+tag@example.com'], ['zoë@bücher.example'], ['someone%40example.org']],
    kept: ['typescript@latest', '@scope/name@1.12.0'],
  },
  IBAN: {
    description:
      'An IBAN of its country’s length that passes mod-97, in either case, grouped or not. Inside a longer word, it needs five digits in a row and must not be mixed hex',
    masked: [
      ['DE89 3704 0044 0532 0130 00'],
      ['GB29NWBK60161331926819'],
      ['DE89370400440532013000'],
      ['BE68539007547034'],
    ],
    kept: ['PO-4500012345', '31189dad-644f-43f5-9e23-5b2b0d98f23d', '01JCR19E1Q3HB292TRM0RGQ2KW'],
  },
  card: {
    description: '13 to 19 digits with an issuer’s prefix that pass the Luhn check, also as a JSON number',
    masked: [['4111 1111 1111 1111'], ['3782-822463-10005'], ['5555555555554444']],
    kept: ['1766683200120', '2023 2024 2025 2026'],
  },
  'US SSN': {
    description: 'A social security number with separators, or after the letters SSN',
    masked: [['219-09-9999'], ['078 05 1120']],
    kept: ['2026-12-25'],
  },
  'national id': {
    description: `A person’s number, by its layout and checksum: ${countries().join(', ')}`,
    masked: [['11010519491231002X'], ['12345678Z'], ['123.456.789-09'], ['RSSMRA85T10A562S'], ['QQ 12 34 56 C']],
    kept: ['ORD20260318'],
  },
  'named national id': {
    description: 'A long number after the name of a kind of national id',
    masked: [['BSN 111222333', '111222333']],
    kept: ['order 111222333'],
  },
  'street address': {
    description:
      'A house number and a street as the major languages write them; a British, Canadian or Japanese postcode',
    masked: [
      ['12 Elm Road'],
      ['221B Baker St'],
      ['Lindenstraße 14'],
      ['8 rue des Lilas'],
      ['Calle Mayor 31'],
      ['中山路88号'],
    ],
    kept: ['404 Not Found', '2 Google Drive'],
  },
  coordinates: {
    description: 'A latitude and a longitude, each with four decimals or more',
    masked: [['48.858370,2.294481'], ['33.8568, -151.2153']],
    kept: ['0.25,0.75'],
  },
  'public IPv4 address': {
    description: 'Private, loopback and link-local addresses stay',
    masked: [['203.0.113.57']],
    kept: ['10.0.4.7', '120.0.6099.109'],
  },
  'public IPv6 address': {
    description: 'An address in 2000::/3',
    masked: [['2001:db8::8a2e:370:7334']],
    kept: ['::1', '2026:12:25'],
  },
  phone: {
    description: 'A phone number, international or national; a bare run of digits only after `+` or a leading zero',
    masked: [['+44 7700 900123'], ['(415) 555-0132'], ['06 39 98 12 34']],
    kept: ['2026-12-25 17:11:33 +0100', '10,20,30,40,50,60', '112-4839201-5573842'],
  },
  'home directory': {
    description: 'The user’s name in a home directory of Linux, macOS or Windows; the rest of the path stays',
    masked: [
      ['/home/ifeoma/src/app.ts', 'ifeoma'],
      ['file:///Users/ifeoma.k/Desktop', 'ifeoma'],
      ['C:\\Users\\Ifeoma Kalu\\notes', 'Kalu'],
    ],
    kept: ['/srv/homepage/index.html', '/api/users/42'],
  },
  'profile address': {
    description: 'The login in the address of a profile on a social or code-hosting site, or of a personal drive',
    masked: [
      ['https://www.linkedin.com/in/ifeoma-kalu-1b2', 'ifeoma'],
      ['https://github.com/ikalu', 'ikalu'],
      ['https://social.example/@ikalu/1092', 'ikalu'],
    ],
    kept: ['https://github.com/open-telemetry/opentelemetry-js'],
  },
  'user in an ARN': {
    description: 'The name of an IAM user, or of a role’s session',
    masked: [
      ['arn:aws:iam::111122223333:user/staff/ikalu', 'ikalu'],
      ['arn:aws:sts::111122223333:assumed-role/Audit/ikalu', 'ikalu'],
    ],
    kept: ['arn:aws:s3:::reports/2026'],
  },
};
