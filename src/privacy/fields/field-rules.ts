import { each, type FieldRule } from './field-kinds.js';
import * as other from './other-languages.js';
import { CONFIDENTIAL_RULE, PEOPLE, PERSONAL_RULE, PHRASE_RULES, SECRET_RULE } from './private-field-rules.js';

/** Fields whose values name things. */
const THINGS = `project team department company organization org product brand vendor component label tag stage
  pipeline resolution importance visibility space workspace board sprint milestone repo repository
  service app platform engine framework library model plan tier region country timezone time_zone
  environment namespace cluster table database collection industry os browser font theme sort order
  operator action operation event class channel playlist album genre artist campaign dashboard
  feature room area group job workflow course phase deal opportunity device sheet worksheet tab
  calendar venue store warehouse carrier manufacturer source publisher institution merchant airline
  hotel exchange journal scene view skill position specialty chart`;
/** Those that do so only with `name` after them. */
const NAMED_THINGS = `tool metric field host method function package bucket column index schema db queue topic task step
  server module type container resource domain secret cookie object status script rule policy list
  page stack image instance node deployment`;

/** In order: the first rule that matches decides. */
export const FIELD_RULES: readonly FieldRule[] = [
  ...PHRASE_RULES,
  {
    name: 'token count',
    description: 'Numbers stay, text goes',
    kind: 'tokens',
    decidesLabels: true,
    terms: { anywhere: 'tokens max_token' },
    examples: { match: ['max_tokens', 'tokensUsed'], other: ['tokenizer'] },
  },
  {
    name: 'digest',
    description: 'A hex digest stays, though it looks like a key',
    kind: 'digest',
    terms: { end: 'sha sha1 sha256 commit commit_id oid hash digest checksum etag revision rev ref container_id' },
    examples: { match: ['headSha', 'commit_id'], other: ['shape'] },
  },
  {
    name: 'version',
    description: 'A dotted version stays, though it looks like an IP address; so does a hex digest',
    kind: 'version',
    terms: { end: 'version' },
    examples: { match: ['version', 'appVersion'], other: ['conversion'] },
  },
  {
    name: 'descriptor',
    description: 'Names that describe or point to a value rather than hold it, and keys and codes of things',
    kind: 'descriptor',
    terms: {
      end: `${each('primary foreign sort partition cache object project issue idempotency group row s3 lookup', 'key')}
        ${each('space parent config flag feature routing translation field column range hash unique public', 'key')}
        ${each('parameter attribute property setting file document node component item', 'key')} ${each('file folder branch', 'name')}
        ${each('error status exit country currency language locale reason response result decline product', 'code')}
        ${each('server host listen bind local contract memory base', 'address')}
        ${each('secret token key credential auth', 'id')} ${each('sort group order', 'by')}
        ${each('host pod cluster server node private internal local', 'ip')}
        length len size count total limit offset index format encoding align mode method at time timestamp ts date
        expires expires_in expiry expiration ttl timeout duration ms second enabled required verified policy scope line
        language lang locale url uri endpoint path file provider usage budget algorithm alg field column template color
        style currency unit width height rate ratio percent folder`,
    },
    examples: { match: ['tokenCount', 'sort_key', 'error_code'], other: ['token', 'STRIPE_KEY', 'home_address'] },
  },
  {
    name: 'label',
    description: 'The state, kind or name of a thing stays, and so does a `name` inside it',
    kind: 'label',
    terms: {
      end: `type kind status state role level category priority severity ${each(`${THINGS} ${NAMED_THINGS}`, 'name')}`,
    },
    examples: { match: ['content_type', 'priority', 'toolName'], other: ['content'] },
  },
  {
    name: 'id of a person',
    description: 'As an id, but a login or a name in its place goes',
    kind: 'personId',
    terms: { end: `${each(`${PEOPLE} account`, 'id')} principal`, whole: 'account uid profile identity' },
    examples: { match: ['user_id', 'assigneeIds'], other: ['order_id'] },
  },
  {
    name: 'id',
    description: 'A long id stays, though it looks like a key or a number of someone’s',
    kind: 'id',
    terms: { end: 'id uuid guid gid' },
    examples: { match: ['addressId', 'file_ids'], other: ['paid'] },
  },
  {
    name: 'sid or connection string',
    description: 'A Twilio resource id stays, and where a database is, without its credentials; else `[secret]`',
    kind: 'mostlySecret',
    terms: { end: 'sid connection_string conn_str' },
    examples: { match: ['sid', 'MessageSid', 'connectionString'], other: ['inside'] },
  },
  SECRET_RULE,
  {
    name: 'bare key',
    description: 'Stays if it is an identifier, a path or an issue key; else `[secret]`',
    kind: 'key',
    terms: { whole: 'key' },
    examples: { match: ['key', 'Keys'], other: ['keyboard'] },
  },
  {
    name: 'named key',
    description: 'Any other name that ends in key',
    kind: 'secret',
    terms: { end: 'key' },
    examples: { match: ['STRIPE_KEY', 'signingKey'], other: ['monkey'] },
  },
  PERSONAL_RULE,
  CONFIDENTIAL_RULE,
  {
    name: 'thing',
    description: 'As a label, unless a rule above has matched',
    kind: 'label',
    terms: {
      ...other.LABEL,
      end: `${THINGS} ${each('job folder dashboard panel channel product course', 'title')} created updated modified
        ${other.LABEL.end}`,
    },
    examples: { match: ['project', 'labels', 'tipo_cliente', '订单状态'], other: ['projection'] },
  },
  {
    name: 'prose',
    description: 'Strings become `[redacted]`, and SQL its verb and tables; in an object or list, descriptors stay',
    kind: 'prose',
    terms: {
      end: `html text body markdown md content query message msg description desc prompt title subject summary comment
        caption instruction question answer reply observation thought reasoning transcript snippet excerpt bio feedback
        explanation completion search search_term keyword sql soql statement script source_code expression diff patch
        stdout stderr stdin stack stack_trace old_string new_string old_str new_str blob base64 ${other.PROSE.end}`,
      ending: other.PROSE.ending,
    },
    examples: { match: ['body', 'promptText', 'commit_message', '備考'], other: ['textured', 'context_lines'] },
  },
  {
    name: 'command',
    description: 'A command line that reads as a sentence keeps its program; a Redis command keeps its name',
    kind: 'command',
    terms: { end: 'command cmd cmdline' },
    examples: { match: ['command', 'shellCmd'], other: ['commander'] },
  },
  {
    name: 'filter',
    description: 'Fields and operators stay; quoted text goes unless it is made of common words',
    kind: 'filter',
    terms: { end: 'filter jql cql where where_clause formula' },
    examples: { match: ['jql', '$filter', 'whereClause'], other: ['somewhere'] },
  },
  {
    name: 'person',
    description: 'An id or a common word stays; a name, a login or a phone number goes',
    kind: 'person',
    terms: {
      end: `${PEOPLE} people from to cc bcc by who login handle nick alias actor maintainer contributor watcher follower
        mention teammate colleague friend teacher nurse practitioner recruiter interviewer speaker submitter
        uploader editor moderator traveler traveller donor resident guardian mother father kin rep twitter linkedin
        instagram telegram skype display_name account_name lead upn mentor oncall on_call
        responder commenter poster pusher
        merger voter admin run_as assigned
        behalf behalf_of act_as acting_as impersonate delegate delegated_to ${other.PERSON.end}`,
      ending: `handle ${other.PERSON.ending}`,
      whole: 'first last middle given family',
    },
    examples: { match: ['author', 'requested_reviewers', 'created_by', 'to', '担当者'], other: ['photo'] },
  },
  {
    name: 'error',
    description: 'A code stays; wording of any length becomes `[redacted]`',
    kind: 'error',
    terms: { end: 'error err exception failure fehler erreur erro errore 错误 エラー', whole: 'detail' },
    examples: { match: ['error', 'lastError', 'errors'], other: ['error_code', 'details_page'] },
  },
  {
    name: 'bare name',
    description: 'Stays if it is an identifier, a file name or common words, and does not belong to a person',
    kind: 'name',
    terms: { whole: `name ${other.NAME.whole}`, start: other.NAME.start },
    examples: { match: ['name', 'names', 'nombre'], other: ['namespace'] },
  },
  {
    name: 'party',
    description: 'Goes if it reads as a name, a street address or a phone number',
    kind: 'party',
    terms: { end: 'name client tenant parent child driver location origin destination billing_detail shipping' },
    examples: { match: ['entityName', 'location'], other: ['allocation'] },
  },
  {
    name: 'code',
    description: 'An error or status code stays; source code and one-time codes go',
    kind: 'code',
    terms: { end: 'code' },
    examples: { match: ['code', 'invite_code'], other: ['barcodeType'] },
  },
];
