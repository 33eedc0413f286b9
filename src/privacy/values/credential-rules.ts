import { MARKER } from '../markers.js';
import { OPAQUE_LENGTH, opaqueIn } from './opaque.js';
import { PORTABLE_REDIS_SECRET, REDIS_SECRET, redisSecretIn } from './redis.js';
import { anyOf, sampleKey, wholeMatchIf, type ValueRule } from './rule-types.js';

/** Vendors' prefixes with the least that follows them. Written so that RE2 reads them too. */
const VENDOR_KEYS = [
  /(?:gh[pousr]|github_pat|npm|hf|gsk|r8|ntn|whsec|glsa|glc|sbp|figd|lin_api|api_org|rubygems|dckr_pat)_[\w=-]{16,}/,
  /(?:shp(?:at|ca|pa|ss)|do[opr]_v1|sntry[su]|pscale_[a-z]+|shippo_(?:live|test)|sgp|pnu|CLOJARS|lsv2|nfp)_[\w.=-]{16,}/,
  /[sr]k_(?:live|test|prod)_\w{8,}|(?:secret|sk|sb_secret)_[A-Za-z0-9]{24,}/,
  /(?:sk|xai|pplx|pypi|pul|tvly|xkeysib|PMAK|NRAK|NRJS|NRII|gl(?:pat|ptt|rt|dt|cbt|ft|oas|soat|agent|imt))-[\w-]{16,}/,
  /(?:sq0[a-z]{3}|GOCSPX|AGE-SECRET-KEY|xox[a-z](?:\.xox[a-z])?|xapp)-[\w-]{10,}/,
  /(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z0-9])[A-Z0-9]{16,}|AIza[\w-]{30,}|LTAI[A-Za-z0-9]{12,}|GR1348941[\w-]{20,}/,
  /(?:SK|key-|dapi)[0-9a-fA-F]{32,}|[0-9a-f]{32}-us\d{1,2}|\d{8,10}:AA[\w-]{30,}|EAA[AMC][A-Za-z0-9]{20,}/,
  /(?:ya29|SG|hv[sb]|dp\.(?:pt|st|sa)|dt0c01)\.[\w.-]{20,}|[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}/,
];
const VENDOR_KEY = anyOf(VENDOR_KEYS).source;

const WEBHOOK_HOSTS = /hooks\.slack\.com\/[a-z]+|discord(?:app)?\.com\/api\/webhooks|office\.com\/webhook(?:b2)?/
  .source;

const PASSWORD_FLAG = anyOf([
  /\b(?:mysql|mariadb)[^\n|;&]{0,200} -p/,
  /\b(?:sshpass|mongo|login)[^\n|;&]{0,200} -p /,
  /\bsshpass -p/,
  /\b(?:redis|valkey)-cli[^\n|;&]{0,200} -a /,
]).source;

/** `sk-learn-compatible-models` has a vendor's prefix, but no key is only short lower-case words. */
const isSlug = (text: string): boolean => /^[a-z]{1,12}(?:[-_.][a-z]{1,12}){2,}$/.test(text);
const isPlainWord = (text: string): boolean => /^[A-Z]?[a-z]{1,14}\.?$/.test(text);

const KNOWN_KEY = new RegExp(`eyJ|(?<![A-Za-z0-9])(?:${VENDOR_KEY})`);

/** Whether text holds a JWT or a vendor's key. */
export function hasKnownKeyShape(text: string): boolean {
  return KNOWN_KEY.test(text);
}

const AT_PASSWORD_FLAG = new RegExp(`(?:${PASSWORD_FLAG}|\\bcurl\\b.* (?:-u|--user) )$`);

/** Whether the next of these command-line arguments is a password. */
export function followsPasswordFlag(before: readonly unknown[]): boolean {
  if (!/^-(?:[pau]|-user)$/.test(String(before.at(-1)))) return false;
  const line = before.map((argument) => (typeof argument === 'string' ? argument.slice(0, 40) : '')).join(' ');
  return AT_PASSWORD_FLAG.test(`${line.slice(0, 256)} `);
}

export const CREDENTIAL_RULES: readonly ValueRule[] = [
  {
    name: 'private key',
    description: 'A PEM private key, to its end line or to the end of the text',
    marker: MARKER.secret,
    hint: /PRIVATE KEY/,
    pattern: /-{4,5} ?BEGIN[ A-Z\d]{0,30}PRIVATE KEY[^]*?(?:END[ A-Z\d]{0,30}PRIVATE KEY[ A-Z]{0,6}-{4,5}|$)/g,
    portable: '(?s)-----BEGIN[ A-Z0-9]*PRIVATE KEY.*',
    examples: () => ({
      masked: [[`-----BEGIN EC ${'PRIVATE'} KEY-----\n${sampleKey(24)}\n`, sampleKey(24)]],
      kept: ['PRIVATE KEY'],
    }),
  },
  {
    name: 'JWT',
    description: 'A JSON Web Token, signed or not',
    marker: MARKER.secret,
    hint: /eyJ/,
    pattern: /eyJ[\w=-]{8,}(?:\.[\w=+/-]*){0,4}/g,
    portable: 'eyJ[\\w=-]{8,}(?:\\.[\\w=+/-]*){0,4}',
    examples: () => ({ masked: [[`ey${'J'}${sampleKey(12)}.${sampleKey(14)}.${sampleKey(9)}`]], kept: ['keyJoin'] }),
  },
  {
    name: 'authorization scheme',
    description: 'What follows `Bearer`, `Basic` or `Token`, unless it is a plain word',
    marker: MARKER.secret,
    hint: /(?:bearer|basic|token|apikey)[\s+]/i,
    pattern: /(?<=(?:bearer|\bbasic|\btoken|\bapikey)[\s+]{1,4})[\w~/.-][\w~+/.=-]{5,}/gi,
    confirm: wholeMatchIf((found, { input, index }) => {
      const afterBearer = /bearer[\s+]+$/i.test(input.slice(Math.max(0, index - 10), index));
      return !isPlainWord(found) && (afterBearer || !/^[a-z]+(?:_[a-z]+)+$/.test(found));
    }),
    portable: '(?i)\\b(?:bearer[\\s+]+[\\w~+/.=-]{6,}|(?:basic|token|apikey)[\\s+]+[\\w~+/.=-]{14,})',
    examples: () => ({
      masked: [
        [`Bearer ${sampleKey(18)}`, sampleKey(18)],
        [`basic ${sampleKey(14)}==`, sampleKey(14)],
      ],
      kept: ['bearer', 'Basic plan'],
    }),
  },
  {
    name: 'URL credentials',
    description: 'The user and password in a URL, a DSN or `-u user:password`; the host stays',
    marker: MARKER.secret,
    hint: /@|-u(?:ser)? /,
    pattern: anyOf([
      // A database's URL has no `@` in its path, so its last one ends a password that was not escaped.
      /(?<=(?<!https?):\/\/)[^\s/:@?#]{0,64}:(?!\d{1,5}[/?#])[^\s",?@]{1,256}@[^\s",?]{0,256}(?=@)/,
      /(?<=:\/\/)(?:[^\s/?#"]{1,1024}|[^\s/:@?#]{0,64}:(?!\d{1,5}[/?#])[^\s@"]{1,1024})(?=@)/,
      /(?<=\b(?:oracle:\w{1,8}:|sqlplus ))[\w$#]{1,64}\/[^\s@]{1,256}(?=@)/,
      /(?<=\w:)[^\s:@/]{1,256}(?=@(?:tcp\(|[\w.-]{1,64}:\d))/,
      /(?<=(?:^|\s)-(?:u|-user) ["']?)[^\s:]{1,64}:[^\s"']+/,
    ]),
    portable: '[^\\s/:@"]*:[^\\s/@"]+@|(?:oracle:\\w+:|sqlplus )\\w+/[^\\s@]+@',
    examples: () => ({
      masked: [
        [`postgres://app:${sampleKey(10)}@db.internal/shop`, sampleKey(10)],
        [`jdbc:oracle:thin:app/${sampleKey(10)}@db`, sampleKey(10)],
      ],
      kept: ['postgres://db.internal:5432/shop'],
    }),
  },
  {
    name: 'password flag',
    description: 'The value of `-p` or `-a` after a command that takes a password there, such as mysql or redis-cli',
    marker: MARKER.secret,
    hint: / -[pa]/,
    pattern: new RegExp(`(?<= -[pa] ?)(?<=${PASSWORD_FLAG})(?:"[^"]*"?|'[^']*'?|\\S+)`, 'g'),
    portable: `(?:${PASSWORD_FLAG})\\S.*`,
    examples: () => ({
      masked: [
        [`mysql -uroot -p${sampleKey(8)} shop`, sampleKey(8)],
        [`redis-cli -a ${sampleKey(8)}`, sampleKey(8)],
      ],
      kept: ['mkdir -p build', 'redis-cli -p 6379'],
    }),
  },
  {
    name: 'Redis password',
    description: 'The arguments of `AUTH`, also in `HELLO`; a password in `CONFIG SET`; those that an error repeats',
    marker: MARKER.secret,
    hint: /auth|pass|beginning with|setuser/i,
    pattern: REDIS_SECRET,
    confirm: redisSecretIn,
    portable: PORTABLE_REDIS_SECRET,
    examples: () => ({
      masked: [
        [`AUTH ${sampleKey(9)}`, sampleKey(9)],
        [`hello 3 auth default ${sampleKey(9)}`, sampleKey(9)],
        [`CONFIG SET requirepass ${sampleKey(9)}`, sampleKey(9)],
      ],
      kept: ['auth required', 'gh auth status'],
    }),
  },
  {
    name: 'vendor key',
    description: 'A key with a known prefix: GitHub, GitLab, AWS, Google, Slack, Stripe, OpenAI, npm and others',
    marker: MARKER.secret,
    hint: /[\w.:=-]{15}/,
    pattern: new RegExp(`(?<![A-Za-z0-9])(?:${VENDOR_KEY})`, 'g'),
    confirm: wholeMatchIf((found) => !isSlug(found)),
    portable: `\\b(?:${VENDOR_KEY})`,
    examples: () => ({
      masked: [
        [`gh${'p'}_${sampleKey(36)}`],
        [`sk_${'live'}_${sampleKey(16)}`],
        [`AK${'IA'}${sampleKey(16, 'QWZXJ2357')}`],
      ],
      kept: ['cus_QXg1o8vcGmoR32', 'task-management'],
    }),
  },
  {
    name: 'webhook',
    description: 'The path of a Slack, Discord or Teams webhook, which is its credential',
    marker: MARKER.secret,
    hint: /hook/,
    pattern: new RegExp(`(?<=(?:${WEBHOOK_HOSTS})/)[\\w/@-]+`, 'g'),
    portable: `(?:${WEBHOOK_HOSTS})/[\\w/@-]+`,
    examples: () => ({
      masked: [[`https://hooks.${'slack'}.com/services/T1/B2/${sampleKey(12)}`, sampleKey(12)]],
      kept: ['https://example.com/webhooks/orders'],
    }),
  },
  {
    name: 'data URI',
    description: 'The content of a `data:` URI',
    marker: MARKER.redacted,
    hint: /data:/i,
    pattern: /(?<=\bdata:(?:[a-z]{1,12}\/[\w.+-]{1,80})?(?:;[\w=-]{1,40}){0,3},)[^\s"')]+/gi,
    portable: '(?i)\\bdata:(?:[a-z]+/[\\w.+-]+)?(?:;[\\w=-]+)*,[^\\s"]+',
    examples: () => ({ masked: [['data:text/plain;base64,SGVsbG8=', 'SGVsbG8']], kept: ['data:ready'] }),
  },
  {
    name: 'opaque run',
    description: `${OPAQUE_LENGTH} or more key characters that are not words, a path or a UUID`,
    marker: MARKER.secret,
    hint: /[\w+/-]{38}/,
    pattern: /(?<![\w+/-])[\w+/-]{38,}={0,2}/g,
    confirm: opaqueIn,
    // With separators, a key differs from a path by having both cases and a digit side by side. RE2 cannot test that
    // and the length at once, so the three characters are looked for at several distances from the run's ends.
    portable: [
      '[\\w+/-]{38,}={1,2}(?:\\s|$)',
      ...[0, 8, 16, 24, 32].map(
        (before) =>
          `[\\w+/-]{${before},}(?:[a-z](?:[A-Z]\\d|\\d[A-Z])|[A-Z](?:[a-z]\\d|\\d[a-z])|\\d(?:[a-z][A-Z]|[A-Z][a-z]))` +
          `[\\w+/-]{${32 - before},}`,
      ),
      '[A-Za-z0-9+]{40,}',
    ].join('|'),
    examples: () => ({
      masked: [[sampleKey(44)]],
      kept: [
        'how-to-configure-the-collector-for-a-fleet-of-servers',
        'packages/instrumentation-http/src/internal/types.ts',
      ],
    }),
  },
];
