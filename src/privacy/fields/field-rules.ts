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
    kind: 'tokens',
    decidesLabels: true,
    terms: { anywhere: 'tokens max_token' },
  },
  {
    name: 'digest',
    kind: 'digest',
    terms: { end: 'sha sha1 sha256 commit commit_id oid hash digest checksum etag revision rev ref container_id' },
  },
  {
    name: 'version',
    kind: 'version',
    terms: { end: 'version' },
  },
  {
    name: 'descriptor',
    kind: 'descriptor',
    terms: {
      end: `${each('foreign sort partition cache object project issue idempotency group row s3 lookup', 'key')}
        ${each('space parent config flag feature translation field column range hash unique public', 'key')}
        ${each('parameter attribute property setting file document node component item', 'key')} ${each('file folder branch', 'name')}
        ${each('error status exit country currency language locale reason response result decline product', 'code')}
        ${each('server host listen bind local contract memory base', 'address')}
        ${each('secret token key credential auth', 'id')} ${each('sort group order', 'by')}
        ${each('host pod cluster server node private internal local', 'ip')}
        length len size count total limit offset index format encoding align mode method at time timestamp ts date
        expires expires_in expiry expiration ttl timeout duration ms second enabled required verified policy scope line
        language lang locale url uri endpoint path file provider usage budget protocol algorithm alg field column template color
        style currency unit width height rate ratio percent folder`,
    },
  },
  {
    name: 'label',
    kind: 'label',
    terms: {
      end: `type kind status state role level category priority severity credit_note
        ${each(`${THINGS} ${NAMED_THINGS}`, 'name')}`,
      whole: 'use',
    },
  },
  {
    name: 'id of a person',
    kind: 'personId',
    terms: { end: `${each(`${PEOPLE} account`, 'id')} principal`, whole: 'account uid profile identity' },
  },
  {
    name: 'id',
    kind: 'id',
    terms: { end: 'id uuid guid gid' },
  },
  {
    name: 'sid or connection string',
    kind: 'mostlySecret',
    terms: { end: 'sid connection_string conn_str' },
  },
  SECRET_RULE,
  {
    name: 'bare key',
    kind: 'key',
    terms: { whole: 'key', end: 'routing_key primary_key' },
  },
  {
    name: 'named key',
    kind: 'secret',
    terms: { end: 'key' },
  },
  PERSONAL_RULE,
  CONFIDENTIAL_RULE,
  {
    name: 'thing',
    kind: 'label',
    terms: {
      ...other.LABEL,
      end: `${THINGS} ${each('job folder dashboard panel channel product course', 'title')} created updated modified
        ${other.LABEL.end}`,
    },
  },
  {
    name: 'prose',
    kind: 'prose',
    terms: {
      end: `html text body markdown md content query message msg description desc prompt title subject summary comment
        caption instruction question answer reply observation thought reasoning transcript snippet excerpt bio feedback
        explanation completion search search_term keyword sql soql statement script source_code expression diff patch
        stdout stderr stdin stack stack_trace old_string new_string old_str new_str blob base64 plaintext ${other.PROSE.end}`,
      ending: other.PROSE.ending,
    },
  },
  {
    name: 'command',
    kind: 'command',
    terms: { end: 'command cmd cmdline' },
  },
  {
    name: 'filter',
    kind: 'filter',
    terms: { end: 'filter jql cql where where_clause formula' },
  },
  {
    name: 'person',
    kind: 'person',
    terms: {
      end: `${PEOPLE} people from to cc bcc by who login handle nick alias actor maintainer contributor watcher follower
        mention teammate colleague friend teacher nurse recruiter interviewer speaker submitter
        uploader editor moderator traveller donor resident guardian mother father kin rep twitter linkedin
        instagram telegram skype display_name account_name lead upn mentor oncall on_call
        performer informant individual responder commenter poster pusher
        merger voter admin run_as assigned
        behalf behalf_of act_as acting_as impersonate delegate delegated_to ${other.PERSON.end}`,
      ending: `handle ${other.PERSON.ending}`,
      whole: 'first last middle given family',
    },
  },
  {
    name: 'error',
    kind: 'error',
    terms: { end: 'error err exception failure fehler erreur erro errore 错误 エラー', whole: 'detail' },
  },
  {
    name: 'bare name',
    kind: 'name',
    terms: { whole: `name ${other.NAME.whole}`, start: other.NAME.start },
  },
  {
    name: 'party',
    kind: 'party',
    terms: { end: 'name client tenant parent child driver location origin destination billing_detail shipping' },
  },
  {
    name: 'code',
    kind: 'code',
    terms: { end: 'code' },
  },
];
