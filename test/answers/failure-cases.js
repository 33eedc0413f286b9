// Model-labelled messages, in the manner of common libraries and services.
import { lines } from './read.js';

export const MESSAGES_BY_REASON = {
  not_found: lines`
    Could not stop the worker: kill ESRCH
    Error from server (NotFound): deployments.apps "web" not found
    relation "invoices_2019" does not exist
    The system cannot find the path specified.
    An error occurred (ResourceNotFoundException) when calling the DescribeTable operation: Requested resource not found
    index_not_found_exception: no such index [logs-timeout]
    Couldn't find a board named "Forbidden ideas"
    There is no calendar with that id
    Worksheet Q3 isn't in this workbook
    No element matches selector #submit
    fatal: bad revision 'main~40'
    Unknown Webhook
    API error 409: {"error_summary":"path_lookup/not_found/."}
    Nie znaleziono pliku
    Cannot GET /v2/widgets
    Customer matching query does not exist.
    Ticket 500 was not found. Try a longer timeout or another id.
    {"ok":false,"error":"user_not_found"}
    指定されたユーザーは存在しません
    Der Auftrag wurde nicht gefunden
    Pedido não encontrado
    Файл не найден`,
  conflict: lines`
    fatal: a branch named 'topic' already exists
    UNIQUE constraint failed: users.handle
    database is locked
    The room is booked by someone else at that time
    Operation cannot be fulfilled on configmaps "app": the object has been modified; please apply your changes to the latest version
    An error occurred (BucketAlreadyOwnedByYou) when calling the CreateBucket operation
    The process cannot access the file because it is being used by another process.
    listen EADDRINUSE: address already in use :::3000
    Automatic merge failed; fix conflicts and then commit the result.
    The document changed since you last read it
    用户名已被注册
    Ce nom est déjà utilisé
    이미 등록된 이메일입니다`,
  permission_denied: lines`
    Error: Only SELECT queries are allowed for read_query
    EPERM: operation not permitted, unlink '/etc/hosts'
    permission denied for schema audit
    The caller does not have permission
    Must have admin rights to Repository.
    An API error occurred: missing_scope
    Insufficient privileges to complete the operation.
    You aren't allowed to edit this page
    cannot execute INSERT in a read-only transaction
    Path is outside the workspace root
    Only workspace admins can invite people
    Write operations are disabled by policy
    Keine Berechtigung für diesen Ordner
    您没有权限执行此操作`,
  unauthenticated: lines`
    Please run 'kite auth login' to continue
    Please set KITE_API_KEY
    Senha incorreta
    Incorrect API key provided: ****. You can find your key in your settings.
    An API error occurred: token_revoked
    An API error occurred: invalid_auth
    The security token included in the request is expired
    Login failed for user 'reporting'.
    Access denied for user 'app'@'localhost' (using password: YES)
    jwt expired
    SEARCH_API_KEY is not set
    Your session has expired. Please log in again.
    Could not automatically determine credentials
    NOAUTH Authentication required.
    アクセストークンの有効期限が切れています
    Token de acceso inválido`,
  rate_limited: lines`
    An error occurred (ThrottlingException) when calling the Converse operation: Too many tokens, please wait
    You exceeded your current quota, please check your plan and billing details.
    An API error occurred: ratelimited
    REQUEST_LIMIT_EXCEEDED: TotalRequests Limit exceeded.
    You have exceeded a secondary rate limit.
    Our standard API call frequency is 5 calls per minute
    You've used all your free searches for this month
    You are doing that too often. Try again in 9 minutes.
    Превышен лимит запросов
    Zu viele Anfragen`,
  timeout: lines`
    timeout of 5000ms exceeded
    The operation was aborted due to timeout
    4 DEADLINE_EXCEEDED: Deadline exceeded after 30.001s
    Navigation timeout of 30000 ms exceeded
    The job did not finish within 120 seconds
    java.net.SocketTimeoutException: Read timed out
    No reply from the editor after 15s
    Query execution was interrupted, maximum statement execution time exceeded
    Tempo limite excedido
    요청 시간이 초과되었습니다`,
  unavailable: lines`
    connect EHOSTUNREACH 192.0.2.7:443
    All connection attempts failed
    [Errno -3] Temporary failure in name resolution
    MongoServerSelectionError: connection <monitor> to 192.0.2.7:27017 closed
    FATAL: the database system is starting up
    x509: certificate signed by unknown authority
    No connection could be made because the target machine actively refused it.
    upstream connect error or disconnect/reset before headers
    The model is overloaded. Please try again later.
    KafkaJSError: There is no leader for this topic-partition as we are in the middle of a leadership election
    read tcp 192.0.2.1:5->192.0.2.7:443: read: connection reset by peer
    TypeError: fetch failed
    服务暂时不可用
    Impossible de se connecter au serveur`,
  invalid_input: lines`
    Invalid filename: notes.xlsx, must be an absolute path when not in SSE mode
    The target must be a folder in batch mode
    parse error:\n    (timed out|a\n    ^\nunclosed group
    Give a name or an id, not both
    invalid input syntax for type uuid: "abc"
    limit must be a positive integer
    Either url or path is required
    time data '31/31/2026' does not match format '%Y-%m-%d'
    could not convert string to float: 'ten'
    EISDIR: illegal operation on a directory, read
    The start date cannot be after the end date
    Priority should be low, normal or high
    null value in column "title" violates not-null constraint
    'purple' is not a recognised colour
    Amount can't be negative
    Unterminated string literal at position 14
    Query is empty
    Invalid timeout: soon
    参数 city 不能为空
    La fecha debe tener el formato AAAA-MM-DD`,
  too_large: lines`
    HTTP 406: the diff exceeded the maximum number of lines
    HTTP 403: this file is too large to export
    Found 9000 rows; the limit is 1000
    prompt is too long: 210000 tokens > 200000 maximum
    request entity too large
    File content (31000 tokens) exceeds maximum allowed tokens (25000)
    Result window is too large, from + size must be less than or equal to: [10000]
    Data too long for column 'bio' at row 1
    JavaScript heap out of memory
    The attachment is over the 25 MB limit
    Query returned too many rows
    Die Datei ist zu groß
    ファイルサイズが上限を超えています`,
  bad_state: lines`
    Error: Cannot delete the only sheet in workbook
    Unable to remove the last owner
    Invalid operation: the editor is in preview mode
    Browser not launched. Call browser_open first.
    No active session
    Container 4f2 is not running
    Cannot cancel a shipped order
    The pull request is closed
    Cannot operate on a closed database.
    Client has not been initialized
    The invoice is still a draft
    You must select a project before listing its tasks
    An order can be refunded only after delivery.
    The current branch topic has no upstream branch.
    请先连接数据库`,
  unsupported: lines`
    This feature is not available on the free plan
    Unsupported file type: .heic
    SQLite doesn't support ALTER COLUMN
    Not implemented yet
    Screenshots are only supported in Chromium
    This endpoint has been deprecated
    This command requires Redis 7.0 or later
    暂不支持该格式`,
  bug: lines`
    Cannot read properties of null (reading 'length')
    rows.forEach is not a function
    'dict' object has no attribute 'items_list'
    Error executing tool total: 'price'
    name 'clinet' is not defined
    unsupported operand type(s) for +: 'int' and 'str'
    get_user() missing 1 required positional argument: 'self'
    runtime error: index out of range [3] with length 3
    Object reference not set to an instance of an object.
    java.lang.NullPointerException
    Unexpected token '<', "<!DOCTYPE "... is not valid JSON
    Object of type datetime is not JSON serializable
    Traceback (most recent call last):\n  File "a.py", line 404, in f\n    raise_timeout(x[1])\nIndexError: tuple index out of range`,
};

/** They do not tell, whatever their values, paths and tool names suggest. */
export const SILENT_MESSAGES = lines`
  Something went wrong
  Command failed with exit code 2
  Failed to save "Rate limit exceeded.txt"
  Could not process /srv/not-found/timeout.log
  Error calling tool 'set_timeout'
  get_rate_limit failed
  Failed to update ticket 404
  Upload of https://example.com/403/forbidden failed
  操作失败`;

export const MESSAGES_BY_STATUS = [
  [404, 'Request failed with status code 404'],
  [503, 'HTTP/1.1 503'],
  [429, 'Perplexity API error: 429'],
  [401, 'Response status code does not indicate success: 401 (Unauthorized).'],
  [429, "Client error '429 Too Many Requests' for url 'https://example.com/500'"],
  [403, 'GET https://example.com/repos/404: 403 Must have push access []'],
  [500, 'Weather API returned 500'],
  [502, '<html><title>502 Bad Gateway</title></html>'],
  [409, '{"error":{"code":409,"message":"no"}}'],
  [422, 'Notes error: {"status": 422, "detail": "no"}'],
  [400, 'googleapi: Error 400: Invalid value, invalid'],
  [404, '请求失败，状态码：404'],
  [502, 'list rules: [GET /v1/rules][502] listRulesDefault'],
  [undefined, 'Issue 404 could not be updated'],
  [undefined, 'Unexpected token at line 500, column 403'],
  [undefined, 'Timeout 500ms exceeded'],
  [undefined, 'Error: 500 rows were rejected'],
  [undefined, 'size must be below 100, got 404'],
  [undefined, 'Process exited with code 500'],
  [undefined, 'SMTP error 550 mailbox full'],
  [undefined, 'connect to example.com:443 failed'],
  [undefined, 'No page titled "HTTP 404"'],
  [undefined, 'Request failed with status 302'],
];
