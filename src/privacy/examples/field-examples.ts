export interface FieldExamples {
  readonly description: string;
  readonly match: readonly string[];
  readonly other: readonly string[];
}

/** By the name of the rule. */
export const FIELD_EXAMPLES: Readonly<Record<string, FieldExamples>> = {
  'secret phrase': {
    description: 'Names that are secret although their last word is harmless',
    match: ['session_id', 'accessTokens', 'verification-code'],
    other: ['error_code', 'order_id'],
  },
  'personal phrase': {
    description: 'Names that are personal although their last word is harmless',
    match: ['firstName', 'NATIONAL_ID', 'marital_status', 'login'],
    other: ['tool_name', 'last_login'],
  },
  'pay or health phrase': {
    description: 'As pay and health below, although the last word is harmless',
    match: ['hourly_rate', 'bloodType'],
    other: ['error_rate', 'pay_date'],
  },
  secret: {
    description: 'The value becomes `[secret]`, whatever its type',
    match: ['password', 'x-api-key', 'Set-Cookie', 'PGPASSWORD', 'Contraseña', '登录密码', 'Password input field'],
    other: ['design', 'mapping', 'author'],
  },
  personal: {
    description: 'The value becomes `[redacted]`, whatever its type',
    match: ['userEmail', 'HOME_ADDRESS', 'lat', 'Lieferadresse', 'fecha_nacimiento', '身份证号', '電話番号'],
    other: ['microphone', 'template'],
  },
  'pay, health and notes': {
    description: 'Strings and numbers become `[redacted]`; in an object or list, ids, dates and plain labels stay',
    match: ['gross_pay', 'allergies', 'notes', 'Bruttogehalt', '月薪'],
    other: ['payment', 'health'],
  },
  'token count': {
    description: 'Numbers stay, text goes',
    match: ['max_tokens', 'tokensUsed'],
    other: ['tokenizer'],
  },
  digest: {
    description: 'A hex digest stays, though it looks like a key',
    match: ['headSha', 'commit_id'],
    other: ['shape'],
  },
  version: {
    description: 'A dotted version stays, though it looks like an IP address; so does a hex digest',
    match: ['version', 'appVersion'],
    other: ['conversion'],
  },
  descriptor: {
    description: 'Names that describe or point to a value rather than hold it, and keys and codes of things',
    match: ['tokenCount', 'sort_key', 'error_code'],
    other: ['token', 'STRIPE_KEY', 'home_address'],
  },
  label: {
    description: 'The state, kind or name of a thing stays, and so does a `name` inside it',
    match: ['content_type', 'priority', 'toolName'],
    other: ['content'],
  },
  'id of a person': {
    description: 'As an id, but a login or a name in its place goes',
    match: ['user_id', 'assigneeIds'],
    other: ['order_id'],
  },
  id: {
    description: 'A long id stays, though it looks like a key or a number of someone’s',
    match: ['addressId', 'file_ids'],
    other: ['paid'],
  },
  'sid or connection string': {
    description: 'A Twilio resource id stays, and where a database is, without its credentials; else `[secret]`',
    match: ['sid', 'MessageSid', 'connectionString'],
    other: ['inside'],
  },
  'bare key': {
    description: 'Stays if it is an identifier, a path or an issue key; else `[secret]`',
    match: ['key', 'Keys'],
    other: ['keyboard'],
  },
  'named key': {
    description: 'Any other name that ends in key',
    match: ['STRIPE_KEY', 'signingKey'],
    other: ['monkey'],
  },
  thing: {
    description: 'As a label, unless a rule above has matched',
    match: ['project', 'labels', 'tipo_cliente', '订单状态'],
    other: ['projection'],
  },
  prose: {
    description: 'Strings become `[redacted]`, and SQL loses its literals; in an object or list, descriptors stay',
    match: ['body', 'promptText', 'commit_message', '備考'],
    other: ['textured', 'context_lines'],
  },
  command: {
    description: 'A command line that reads as a sentence keeps its program; a Redis command keeps its name',
    match: ['command', 'shellCmd'],
    other: ['commander'],
  },
  filter: {
    description: 'Fields and operators stay; quoted text goes unless it is made of common words',
    match: ['jql', '$filter', 'whereClause'],
    other: ['somewhere'],
  },
  person: {
    description: 'An id or a common word stays; a name, a login or a phone number goes',
    match: ['author', 'requested_reviewers', 'created_by', 'to', '担当者'],
    other: ['photo'],
  },
  error: {
    description: 'A code stays; wording of any length becomes `[redacted]`',
    match: ['error', 'lastError', 'errors'],
    other: ['error_code', 'details_page'],
  },
  'bare name': {
    description: 'Stays if it is an identifier, a file name or common words, and does not belong to a person',
    match: ['name', 'names', 'nombre'],
    other: ['namespace'],
  },
  party: {
    description: 'Goes if it reads as a name, a street address or a phone number',
    match: ['entityName', 'location'],
    other: ['allocation'],
  },
  code: {
    description: 'An error or status code stays; source code and one-time codes go',
    match: ['code', 'invite_code'],
    other: ['barcodeType'],
  },
};
