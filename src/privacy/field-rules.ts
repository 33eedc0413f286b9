/**
 * What a field's name says of its value.
 * `secret` and `personal` go whole; `prose` loses its strings; `descriptor` stays even inside prose.
 * For `tokens`, `name`, `party`, `key`, `code`, `digest` and `version`, the value decides: see field-verdict.ts.
 */
export type FieldKind =
  | 'secret'
  | 'personal'
  | 'prose'
  | 'tokens'
  | 'name'
  | 'party'
  | 'key'
  | 'code'
  | 'digest'
  | 'version'
  | 'descriptor'
  | 'neutral';

export type Classify = (name: string) => FieldKind;

/** A name is split into words in any case style, and a plural counts as its singular. */
export interface FieldRule {
  readonly name: string;
  readonly description: string;
  readonly kind: FieldKind;
  /** Where a term must stand: as the whole name, at its end, or anywhere in it. */
  readonly place: 'whole' | 'end' | 'anywhere';
  /** Lower case; a term of several words is written without separators. */
  readonly terms: readonly string[];
  readonly examples: { readonly match: readonly string[]; readonly other: readonly string[] };
}

const terms = (list: string): string[] => list.trim().split(/\s+/);
const each = (qualifiers: string, head: string): string[] => terms(qualifiers).map((qualifier) => qualifier + head);

const PEOPLE = `user customer client recipient sender author owner contact patient employee person member guest buyer
  seller holder cardholder assignee reporter reviewer committer manager attendee student tenant passenger payer payee
  beneficiary signer spouse parent child doctor driver candidate applicant organizer creator requester approver
  participant invitee subscriber`;

const NUMBERED = 'card account acct routing license licence insurance id identity house cc';

/** In order: the first rule that matches decides. */
export const FIELD_RULES: readonly FieldRule[] = [
  {
    name: 'secret phrase',
    description: 'Names that are secret although their last word is harmless',
    kind: 'secret',
    place: 'end',
    terms: [
      ...terms('sessionid sessid jsessionid phpsessid connectionstring connstr seedphrase recoveryphrase codeverifier'),
      ...each(
        'auth authorization access verification security recovery backup otp mfa 2fa pin sms reset login',
        'code',
      ),
      ...each('access refresh auth api id bearer session oauth secret csrf', 'token'),
      ...terms('securityanswer passwordhash tokenhash keyhash webhookurl securestring'),
    ],
    examples: { match: ['session_id', 'accessTokens', 'verification-code'], other: ['error_code', 'order_id'] },
  },
  {
    name: 'personal phrase',
    description: 'Names that are personal although their last word is harmless',
    kind: 'personal',
    place: 'end',
    terms: [
      ...each('first last full given family middle maiden nick sur fore legal real display preferred birth', 'name'),
      ...each('billing shipping account street city', 'name'),
      ...each(PEOPLE.replace(/\b(?:client|parent|child|driver|tenant)\b/g, ''), 'name'),
      ...each('national tax taxpayer passport citizen personal government voter', 'id'),
      ...terms('number num no').flatMap((head) => each(NUMBERED, head)),
      ...terms('bank bankaccount bankdetail bornat dobdate'),
      ...terms('birthdate postalcode zipcode postcode sortcode addressline line1 line2 ipaddress forwardedfor'),
    ],
    examples: { match: ['firstName', 'NATIONAL_ID', 'birth_date'], other: ['tool_name', 'contact_id'] },
  },
  {
    name: 'token count',
    description: 'Numbers stay, text goes',
    kind: 'tokens',
    place: 'anywhere',
    terms: terms('tokens maxtoken'),
    examples: { match: ['max_tokens', 'tokensUsed'], other: ['tokenizer'] },
  },
  {
    name: 'digest',
    description: 'A hex digest stays, though it looks like a key',
    kind: 'digest',
    place: 'end',
    terms: terms('sha sha1 sha256 commit commitid oid hash digest checksum etag revision rev ref containerid'),
    examples: { match: ['headSha', 'commit_id'], other: ['shape'] },
  },
  {
    name: 'version',
    description: 'A dotted version stays, though it looks like an IP address; so does a hex digest',
    kind: 'version',
    place: 'end',
    terms: ['version'],
    examples: { match: ['version', 'appVersion'], other: ['conversion'] },
  },
  {
    name: 'harmless key, code or address',
    description: 'Keys, codes and addresses that belong to things',
    kind: 'descriptor',
    place: 'end',
    terms: [
      ...each('primary foreign sort partition cache object project issue idempotency group row s3 lookup', 'key'),
      ...each('space parent config flag feature routing translation field column range hash unique public', 'key'),
      ...each('parameter attribute property setting', 'key'),
      ...each('error status exit country currency language locale reason response result decline product', 'code'),
      ...each('server host listen bind local contract memory base', 'address'),
      ...each(
        `tool file table model event metric field host service method function class package branch repo repository
         project bucket column index schema database db queue topic job task step workflow app server module type
         tag label channel product plan region cluster container operation resource sheet folder domain secret cookie`,
        'name',
      ),
    ],
    examples: { match: ['sort_key', 'error_code', 'toolName'], other: ['STRIPE_KEY', 'home_address'] },
  },
  {
    name: 'descriptor',
    description: 'Names that describe or point to a value rather than hold it',
    kind: 'descriptor',
    place: 'end',
    terms: terms(`id uuid type kind length len size count total limit offset index format encoding align status state
      mode method at time timestamp ts date expires expiresin expiry expiration ttl timeout duration ms second enabled
      required verified policy scope role line language lang locale url uri endpoint path file provider usage budget
      algorithm alg field column template level color style category priority severity currency unit width height
      rate ratio percent folder sortby groupby orderby`),
    examples: { match: ['content_type', 'tokenCount', 'addressId'], other: ['content', 'token'] },
  },
  {
    name: 'secret',
    description: 'The value becomes `[secret]`, whatever its type',
    kind: 'secret',
    place: 'anywhere',
    terms: terms(`token password passwd pwd pw pass passphrase passcode secret signature sig hmac cookie session sid
      authorization authentication auth credential cred bearer jwt otp totp pin cvv cvc csrf xsrf salt mnemonic dsn pat
      apikey privatekey accesskey secretkey passwort kennwort contrasena senha motdepasse`),
    examples: { match: ['password', 'x-api-key', 'Set-Cookie', 'PGPASSWORD'], other: ['design', 'mapping', 'author'] },
  },
  {
    name: 'bare key',
    description: 'Stays if it is an identifier, a path or an issue key; else `[secret]`',
    kind: 'key',
    place: 'whole',
    terms: ['key'],
    examples: { match: ['key', 'Keys'], other: ['keyboard'] },
  },
  {
    name: 'named key',
    description: 'Any other name that ends in key',
    kind: 'secret',
    place: 'end',
    terms: ['key'],
    examples: { match: ['STRIPE_KEY', 'signingKey'], other: ['monkey'] },
  },
  {
    name: 'personal',
    description: 'The value becomes `[redacted]`, whatever its type',
    kind: 'personal',
    place: 'anywhere',
    terms:
      terms(`email mail phone telephone tel mobile cellphone fax msisdn whatsapp address addr street city zip postal
      note memo dob birth birthday birthplace born ssn sin nino socialsecurity passport iban creditcard pan
      driverslicense driverlicense ip latitude longitude lat lon lng latlng coordinate coord geo gps geolocation gender
      salary diagnosis fname lname vorname nachname nombre apellido prenom telefon telefono adresse direccion`),
    examples: { match: ['userEmail', 'HOME_ADDRESS', 'notes', 'lat'], other: ['microphone', 'template'] },
  },
  {
    name: 'prose',
    description: 'Strings become `[redacted]`; in an object or list, descriptors, numbers and flags stay',
    kind: 'prose',
    place: 'end',
    terms: terms(`html text body markdown md content query message msg description desc prompt title subject summary
      comment caption instruction question answer reply observation thought reasoning transcript snippet excerpt bio
      feedback explanation completion search searchterm keyword sql statement script sourcecode expression diff patch
      stdout stderr stack stacktrace oldstring newstring oldstr newstr blob base64`),
    examples: { match: ['body', 'promptText', 'commit_message'], other: ['textured', 'context_lines'] },
  },
  {
    name: 'bare name',
    description: 'Stays if it is an identifier or a file name, and does not belong to a person',
    kind: 'name',
    place: 'whole',
    terms: terms('name first last middle given family'),
    examples: { match: ['name', 'names', 'given'], other: ['namespace'] },
  },
  {
    name: 'party',
    description: 'Goes if it reads as a name, a street address or a phone number',
    kind: 'party',
    place: 'end',
    terms: terms(`${PEOPLE} people name from to cc bcc by who location origin destination billingdetail shipping`),
    examples: { match: ['author', 'entityName', 'to'], other: ['photo'] },
  },
  {
    name: 'code',
    description: 'An error or status code stays; source code and one-time codes go',
    kind: 'code',
    place: 'end',
    terms: ['code'],
    examples: { match: ['code', 'invite_code'], other: ['barcodeType'] },
  },
];
