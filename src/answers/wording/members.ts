import type { Wording } from './phrasebook.js';

export type FailureMember =
  | 'verdict'
  | 'flag'
  | 'error'
  | 'errors'
  | 'status'
  | 'code'
  | 'errorCode'
  | 'exitCode'
  | 'message'
  | 'outcome'
  | 'payload'
  | 'aside'
  | 'identity'
  | 'date'
  | 'record';

/** Members of an object, by what they say of how the call went. */
export const FAILURE_MEMBERS: Wording<FailureMember> = {
  verdict: [
    'ok|success|successful|succeeded|is-success', // {"ok|success|successful|succeeded|isSuccess":false}
  ],
  flag: [
    'is-error|has-error', // {"isError|has_error":true}
  ],
  error: [
    'error|err|exception|fault', // {"error|err|exception|fault":"No."}
    'error-message|error-msg|error-description', // {"error_message|errorMsg|error_description":"No."}
    'erro|erreur|fehler|错误', // {"erro|erreur|Fehler|错误":"No."}
  ],
  errors: [
    'errors|error-messages', // {"errors|errorMessages":["No."]}
  ],
  status: [
    'status|stat|object|type', // {"status|stat|object|type":"error","message":"No."}
  ],
  code: [
    'code|cod|status-code|http-status*|http-code', // {"code|cod|statusCode|http_status|http_code":404,"message":"No."}
    'ret|ret-code|infocode', // {"ret|retCode|infocode":10003,"message":"Over the daily limit"}
  ],
  errorCode: [
    'error-code|err-code|errno|error-type|error-ref', // {"error_code|errcode|errno|errorType|errorRef":7,"message":"No."}
  ],
  exitCode: [
    'exit-code|return-code|exit-status', // {"exit_code|returncode|exitStatus":127,"stdout":"sh: 1: kite: not found"}
  ],
  message: [
    'message|msg|err-msg|status-message|status-msg', // {"message|msg|errmsg|status_message|status_msg":"Invalid API key"}
    'detail|details|reason|info|information|note|stderr', // {"detail|details|reason|info|Information|Note|stderr":"Invalid API key"}
  ],
  // A word such as "error", or an object that says how the call went.
  outcome: [
    'result|outcome|response|output|body', // {"tool":"a","result|outcome|response|output|body":{"error":"No."}}
  ],
  payload: [
    'data|results|items|payload|reply', // {"asked":2,"data|results|items|payload|reply":{"error":"No."}}
  ],
  // Part of an error, so they do not make the object a record with a message in it.
  aside: [
    'loc|documentation-url|path|hint|suggestion', // {"message":"Not Found","loc|documentation_url|path|hint|suggestion":"a"}
    'request-id|log-id|trace-id|timestamp', // {"message":"Not Found","request_id|logId|trace_id|timestamp":"a"}
  ],
  // With these it is a record of something that failed, such as a job, and reading it succeeded.
  identity: [
    'id|uuid|number|level', // {"id|uuid|number|level":"a","error":"Disk full"}
    'job-id|run-id|task-id|build-id', // {"job_id|runId|task_id|build_id":"a","error":"Disk full"}
    'order-id|payment-id|transaction-id', // {"order_id|paymentId|transaction_id":"a","error":"Declined"}
  ],
  date: [
    'created*|updated-at|started-at|finished-at', // [{"success":false,"CreatedDate|updatedAt|started_at|finished_at":1}]
  ],
  record: [
    'job|run|task|build|last*|latest*', // {"job|run|task|build|last_sync|latest":{"error":"Disk full"}}
  ],
};

export type Value = 'failed' | 'fine' | 'none';

/** What a status or an error's member may hold. */
export const VALUES: Wording<Value> = {
  fine: [
    'none|null|n/a|ok|success|false|0|no-error|成功', // {"error":"none|null|OK|success|false|0|no_error|成功"} | {"error":"N/A"}
  ],
  failed: [
    '*error|*exception|fail|failed|failure', // {"status":"UNKNOWN_ERROR|Exception|fail|failed|failure"}
    '*denied|*not-found|unauthorized|forbidden', // {"status":"REQUEST_DENIED|kite_not_found|unauthorized|forbidden"}
    'rate-limited|invalid_*|over*limit|bad-request', // {"status":"rate_limited|INVALID_REQUEST|OVER_QUERY_LIMIT|bad_request"}
  ],
  none: [
    'no-results|zero-results|no-data|no-match*', // {"status":"no_results|ZERO_RESULTS|no_data|no_matches"}
  ],
};

export type EnvelopeMember =
  | 'results'
  | 'holder'
  | 'acknowledgement'
  | 'resultCount'
  | 'paging'
  | 'count'
  | 'about'
  | 'plumbing'
  | 'remark'
  | 'side'
  | 'settings'
  | 'scope'
  | 'identity';

/** Members of an object that has an empty list, by what they say of whether a search found nothing. */
export const ENVELOPE_MEMBERS: Wording<EnvelopeMember> = {
  results: [
    'results|items|hits|matches|rows|records', // {"a":"x","b":"y","c":"z","results|items|hits|matches|rows|records":[]}
    'nodes|edges|documents|docs|values|entries', // {"a":"x","b":"y","c":"z","nodes|edges|documents|docs|values|entries":[]}
  ],
  // SDKs and servers put these around an answer, whatever it is.
  holder: [
    'result|data|content|value|response|output|text', // {"result|data|content|value|response|output|text":null}
  ],
  acknowledgement: [
    'valid|passed|healthy|clean|acknowledged|available', // {"valid|passed|healthy|clean|acknowledged|available":true,"notes":[]}
    'flagged|allowed|exit-code|return-code', // {"flagged|allowed|exit_code|returncode":0,"notes":[]}
    'changes|*affected*|last-insert*', // {"changes|affectedRows|lastInsertRowid":0,"rows":[]}
    'created|updated|deleted|inserted*', // {"created|updated|deleted|inserted_count":0,"rows":[]}
  ],
  resultCount: [
    'result-count|results-count|total-results|result-size*', // {"resultCount|results_count|totalResults|resultSizeEstimate":0}
  ],
  paging: [
    '*page*|*cursor|*token|*offset|*limit', // {"total":0,"per_page|cursor|syncToken|offset|limit":5}
    'max*|start*|next*|prev*|*more|has-next', // {"total":0,"maxResults|startAt|next|previous|has_more|hasNext":5}
    'first|last|is-last|empty|truncated|incomplete*|*scanned*', // {"total":0,"first|last|isLast|empty|truncated|incomplete_results|ScannedCount":5}
  ],
  count: [
    'total*|*total|*count|size|*found|number-of*', // {"tags":[],"a":"x","b":"y","c":"z","totalHits|grand_total|row_count|size|found|numberOfElements":0}
  ],
  // They describe the search or the table, and may be full when nothing was found.
  about: [
    'column*|fields|headers|schema|sort|head', // {"columns|fields|headers|schema|sort|head":["id"],"rows":[]}
    'suggestions|hints|tips|warnings|available*', // {"suggestions|hints|tips|warnings|available_tags":["a"],"rows":[]}
    'meta|*metadata|pagination|paging|links|stats|statistics', // {"meta|ResponseMetadata|pagination|paging|links|stats|statistics":["a"],"rows":[]}
    'shards|usage|*range|period|facets|response-header', // {"_shards|usage|date_range|period|facets|responseHeader":["a"],"rows":[]}
    'query*|filter*|*params|*parameters|*criteria', // {"query|filters|params|parameters|criteria":["a"],"rows":[]}
    'request|search*|*searched|keyword*|sql', // {"request|search_terms|dirs_searched|keywords|sql":["a"],"rows":[]}
  ],
  plumbing: [
    'ok|success|status|*code|object|kind|*type|api-version', // {"tags":[],"a":"x","b":"y","ok|success|status|code|object|kind|type|apiVersion":1}
    'url|self|etag|request-id|*odata*|source*|command', // {"tags":[],"a":"x","b":"y","url|self|etag|request_id|odata_context|source|command":1}
    'took|timed-out|timestamp|*duration*|elapsed*|*time|*time-ms', // {"tags":[],"a":"x","b":"y","took|timed_out|timestamp|duration|elapsed|time|time_ms":1}
  ],
  remark: [
    'message|msg|note|summary|info|detail|hint', // {"message|msg|note|summary|info|detail|hint":"No invoices found"}
  ],
  // Empty when all went well, or left unset, so they are no answer to a search.
  side: [
    'error|*errors|*failures|problems|conflicts|violations', // {"error|errors|failures|problems|conflicts|violations":[]}
    'diagnostics|vulnerabilities|missing*|invalid*|*ed|*ed-files', // {"diagnostics|vulnerabilities|missing|invalid|skipped|changed_files":[]}
    'include|exclude|ignore|extends|allow|deny', // {"include|exclude|ignore|extends|allow|deny":[]}
  ],
  settings: [
    '*settings|*config|*configuration|*options', // {"settings|config|configuration|parserOptions":{"plugins":[]}}
  ],
  // Where and when the search looked.
  scope: [
    'q|term|pattern|directory|folder|namespace|owner|repo*', // {"tags":[],"a":"x","q|term|pattern|directory|folder|namespace|owner|repo":7}
    'project|database|collection|index|from|to|since|until', // {"tags":[],"a":"x","project|database|collection|index|from|to|since|until":7}
    'end*|*date|*after|*before|days|radius', // {"tags":[],"a":"x","end|due_date|created_after|before|days|radius":7}
  ],
  // With one of these it is a record or an answer, and its empty lists are its members.
  identity: [
    'id|uuid|name|title|number|key|email|login|username', // {"tags":[],"id|uuid|name|title|number|key|email|login|username":"a"}
    'display-name|full-name|sha|version|created-at|updated-at', // {"displayName|full_name|sha|version|created_at|updatedAt":"a","tags":[]}
    'subject|body|answer|description|score', // {"subject|body|answer|description|score":"a","tags":[]}
  ],
};
