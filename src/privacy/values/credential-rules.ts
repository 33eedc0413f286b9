import { MARKER } from '../markers.js';
import { opaqueIn } from './opaque.js';
import { AT_PASSWORD, PASSWORD_FLAG, USER_AND_PASSWORD, USER_FLAG } from './password-flags.js';
import { PORTABLE_REDIS_SECRET, REDIS_SECRET, redisSecretIn } from './redis.js';
import { anyOf, wholeMatchIf, type ValueRule } from './rule-types.js';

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

/** The step of a path that comes before a one-time token. */
const SIGN_IN_STEP =
  '(?:[a-z]{1,12}[-_])?(?:reset|verify|confirm|activate|magic|invite|unsubscribe)(?:[-_][a-z]{1,12})?/';
const WEBHOOK_HOSTS = /hooks\.slack\.com\/[a-z]+|discord(?:app)?\.com\/api\/webhooks|office\.com\/webhook(?:b2)?/
  .source;

/** `sk-learn-compatible-models` has a vendor's prefix, but no key is only short lower-case words. */
const isSlug = (text: string): boolean => /^[a-z]{1,12}(?:[-_.][a-z]{1,12}){2,}$/.test(text);
const isPlainWord = (text: string): boolean => /^[A-Z]?[a-z]{1,14}\.?$/.test(text);

const KNOWN_KEY = new RegExp(`eyJ|(?<![A-Za-z0-9])(?:${VENDOR_KEY})`);

/** Whether text holds a JWT or a vendor's key. */
export function hasKnownKeyShape(text: string): boolean {
  return KNOWN_KEY.test(text);
}

export const CREDENTIAL_RULES: readonly ValueRule[] = [
  {
    name: 'private key',
    marker: MARKER.secret,
    hint: /PRIVATE KEY/,
    pattern: /-{4,5} ?BEGIN[ A-Z\d]{0,30}PRIVATE KEY[^]*?(?:END[ A-Z\d]{0,30}PRIVATE KEY[ A-Z]{0,6}-{4,5}|$)/g,
    portable: '(?s)-----BEGIN[ A-Z0-9]*PRIVATE KEY.*',
  },
  {
    name: 'JWT',
    marker: MARKER.secret,
    hint: /eyJ/,
    pattern: /eyJ[\w=-]{8,}(?:\.[\w=+/-]*){0,4}/g,
    portable: 'eyJ[\\w=-]{8,}(?:\\.[\\w=+/-]*){0,4}',
  },
  {
    name: 'authorization scheme',
    marker: MARKER.secret,
    hint: /(?:bearer|basic|token|apikey)[\s+]/i,
    pattern: /(?<=(?:bearer|\bbasic|\btoken|\bapikey)[\s+]{1,4})[\w~/.-][\w~+/.=-]{5,}/gi,
    confirm: wholeMatchIf((found, { input, index }) => {
      const afterBearer = /bearer[\s+]+$/i.test(input.slice(Math.max(0, index - 10), index));
      return !isPlainWord(found) && (afterBearer || !/^[a-z]+(?:_[a-z]+)+$/.test(found));
    }),
    portable: '(?i)\\b(?:bearer[\\s+]+[\\w~+/.=-]{6,}|(?:basic|token|apikey)[\\s+]+[\\w~+/.=-]{14,})',
  },
  {
    name: 'URL credentials',
    marker: MARKER.secret,
    hint: /@|-[uU]|user[ =]/,
    pattern: anyOf([
      // A database's URL has no `@` in its path, so its last one ends a password that was not escaped.
      /(?<=(?<!https?):\/\/)[^\s/:@?#]{0,64}:(?!\d{1,5}[/?#])[^\s",?@]{1,256}@[^\s",?]{0,256}(?=@)/,
      /(?<=:\/\/)(?:[^\s/?#"]{1,1024}|[^\s/:@?#]{0,64}:(?!\d{1,5}[/?#])[^\s@"]{1,1024})(?=@)/,
      /(?<=\b(?:oracle:\w{1,8}:|sqlplus ))[\w$#]{1,64}\/[^\s@]{1,256}(?=@)/,
      /(?<=\w:)[^\s:@/]{1,256}(?=@(?:tcp\(|[\w.-]{1,64}:\d))/,
      new RegExp(`(?<=(?:^|\\s)${USER_FLAG}["']?)${USER_AND_PASSWORD}`),
    ]),
    portable: '[^\\s/:@"]*:[^\\s/@"]+@|(?:oracle:\\w+:|sqlplus )\\w+/[^\\s@]+@',
  },
  {
    name: 'password flag',
    marker: MARKER.secret,
    hint: / -[pPaw]/,
    pattern: new RegExp(`${AT_PASSWORD}(?:"[^"]*"?|'[^']*'?|\\S+)`, 'g'),
    portable: `(?:${PASSWORD_FLAG})\\S.*`,
  },
  {
    name: 'Redis password',
    marker: MARKER.secret,
    hint: /auth|pass|beginning with|setuser/i,
    pattern: REDIS_SECRET,
    confirm: redisSecretIn,
    portable: PORTABLE_REDIS_SECRET,
  },
  {
    name: 'vendor key',
    marker: MARKER.secret,
    hint: /[\w.:=-]{15}/,
    pattern: new RegExp(`(?<![A-Za-z0-9])(?:${VENDOR_KEY})`, 'g'),
    confirm: wholeMatchIf((found) => !isSlug(found)),
    portable: `\\b(?:${VENDOR_KEY})`,
  },
  {
    name: 'webhook',
    marker: MARKER.secret,
    hint: /hook/,
    pattern: new RegExp(`(?<=(?:${WEBHOOK_HOSTS})/)[\\w/@-]+`, 'g'),
    portable: `(?:${WEBHOOK_HOSTS})/[\\w/@-]+`,
  },
  {
    name: 'sign-in link',
    marker: MARKER.secret,
    hint: new RegExp(SIGN_IN_STEP, 'i'),
    pattern: new RegExp(`(?<=/${SIGN_IN_STEP})(?=[\\w.-]{0,200}\\d)[\\w.-]{16,}`, 'gi'),
    portable: `(?i)/${SIGN_IN_STEP}[\\w.-]{16,}`,
  },
  {
    name: 'data URI',
    marker: MARKER.redacted,
    hint: /data:/i,
    pattern: /(?<=\bdata:(?:[a-z]{1,12}\/[\w.+-]{1,80})?(?:;[\w=-]{1,40}){0,3},)[^\s"')]+/gi,
    portable: '(?i)\\bdata:(?:[a-z]+/[\\w.+-]+)?(?:;[\\w=-]+)*,[^\\s"]+',
  },
  {
    name: 'opaque run',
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
  },
];
