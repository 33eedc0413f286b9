import type { Reason } from '../../../methods/outcome.js';
import type { Wording } from '../phrasebook.js';

/** These hold the words of another reason, so they are asked first. */
export const MISLEADING: Wording<Reason> = {
  unavailable: [
    'type error : fetch|failed-to-fetch|terminated', // TypeError: fetch failed | TypeError: Failed to fetch | TypeError: terminated
    'disk|storage quota', // Disk|Storage quota exceeded
  ],
  invalid_input: [
    'type error : invalid-url|failed-to-parse', // TypeError: Invalid URL | TypeError: Failed to parse URL from x
    'invalid timeout', // Invalid timeout: soon
    'timeout must|should', // timeout must|should be a number
    'page|sync|continuation token', // The page|sync|continuation token is invalid
    'invalid token at', // Invalid token at position 4
    'value|property|properties|character not allowed', // Value|Property|Properties|Characters not allowed here
    'function|null|subquery not allowed', // aggregate functions are not allowed in WHERE | NULL|Subquery not allowed
    'too many arguments|decimal', // Too many arguments|decimals
    'operator not exist :', // operator does not exist: text = integer
    'the on conflict', // there is no unique constraint matching the ON CONFLICT specification
  ],
  unsupported: [
    'method not allowed', // Method not allowed
  ],
};

/** These say more than an HTTP status beside them: GitHub answers a rate limit with 403. */
export const SURE: Wording<Reason> = {
  bug: [
    // JavaScript
    'cannot read|set property|properties', // Cannot read properties of null | Cannot set property x of undefined
    'cannot destructure', // Cannot destructure property 'id' of 'row' as it is null
    'cannot convert undefined', // Cannot convert undefined or null to object
    'circular structure', // Converting circular structure to JSON
    'is not a function|constructor', // rows.map is not a function|constructor
    'before initialization', // Cannot access 'db' before initialization
    'assignment to constant', // Assignment to constant variable.
    'maximum call-stack|recursion', // Maximum call stack size exceeded | maximum recursion depth exceeded
    'undefined|null is not an object', // undefined|null is not an object (evaluating 'a.b')
    'cannot use … operator', // Cannot use 'in' operator to search for 'id' in undefined
    'how to serialize', // Do not know how to serialize a BigInt
    'must be of type ~ . received undefined', // The "path" argument must be of type string. Received undefined
    // Python
    '/ type|key|attribute|index|name|import error /', // TypeError|KeyError|AttributeError|IndexError|NameError|ImportError: x
    'reference|recursion|assertion error', // ReferenceError|RecursionError|AssertionError
    'zero-division|module-not-found error', // ZeroDivisionError|ModuleNotFoundError
    '/ assertion failed', // assertion failed: left == right
    'has no attribute|len', // 'dict' object has no attribute 'x' | object of type 'int' has no len()
    'not subscriptable|callable|iterable', // 'int' object is not subscriptable|callable|iterable
    'not json serializable', // Object of type datetime is not JSON serializable
    'unhashable type', // unhashable type: 'list'
    'unsupported operand', // unsupported operand type(s) for +: 'int' and 'str'
    'unexpected keyword argument', // connect() got an unexpected keyword argument 'proxies'
    'positional argument', // total() takes 1 positional argument but 2 were given
    'values-to|cannot unpack', // too many values to unpack | cannot unpack non-iterable int object
    'name … is not defined', // name 'clinet' is not defined here
    'local variable', // local variable 'rows' referenced before assignment
    'no module named', // No module named 'yaml'
    'cannot import name', // cannot import name 'Client' from 'kite'
    'can only concatenate', // can only concatenate str (not "int") to str
    'indices must be integers', // string indices must be integers
    'not supported between instances', // '<' not supported between instances of 'str' and 'int'
    'changed size during', // dictionary changed size during iteration
    'not support item assignment', // 'tuple' object does not support item assignment
    'event loop', // asyncio.run() cannot be called from a running event loop
    'argument must be a ~ , not …', // int() argument must be a string or a number, not 'NoneType'
    // Go, Rust, Java, C#, Ruby and PHP
    'list|tuple|string index out of range', // list|tuple|string index out of range
    'runtime error : index|slice', // runtime error: index out of range [3] | runtime error: slice bounds out of range
    'index #? out-of|outside-the bounds', // Index 5 out of bounds for length 2 | Index was outside the bounds of the array.
    'nil|null pointer|reference|map', // NullPointerException|NullReferenceException | assignment to entry in nil map
    'interface conversion', // interface conversion: interface {} is string
    'panic|panicked|segmentation', // panic: oh | thread 'main' panicked | Segmentation fault
    'closed channel', // send on closed channel
    'stack|with overflow', // stack overflow | attempt to add with overflow
    'object reference not set', // Object reference not set to an instance of an object.
    'cast exception', // java.lang.ClassCastException
    'cannot invoke … because', // Cannot invoke "String.length()" because "s" is null
    'not present in the dictionary', // The given key was not present in the dictionary.
    'undefined method|variable|array', // undefined method 'x' for nil | Undefined variable $x | Undefined array key 0
  ],
  rate_limited: [
    'rate limit*|exceeded', // Rate limited | Rate exceeded
    'ratelimit*|throttl*', // ratelimited | ThrottlingException
    'too many *? requests|attempts|calls|queries', // Too many requests|calls|queries | Too many login attempts
    'too frequent*|fast|often|quickly', // You are asking too frequently|fast|often|quickly
    'slow down', // Please slow down
    'quota|cooldown|qps|*qps', // You exceeded your current quota | Cooldown in effect | Over the QPS|CKQPS
    'query over? limit', // OVER_QUERY_LIMIT | DAILY_QUERY_OVER_LIMIT
    'throughput exceeded', // ProvisionedThroughputExceededException
    'daily|monthly|hourly *? limit', // Daily|Hourly limit hit | Monthly search limit hit
    'usage|plan|api|request|concurrency limit', // Over the usage|plan|API|request|concurrency limit
    'requests|calls|tokens per second|minute|hour|day', // 5 requests|calls|tokens per second|minute|hour|day at most
    'insufficient|not-enough|out-of *? credits', // Insufficient credits | Not enough API credits | Out of credits
    'credit exhausted|balance', // Credits exhausted | Your credit balance is too low
    'used up? all', // You've used all your free searches | Used up all lookups
    'no credits|requests left|remaining', // No credits|requests left|remaining
  ],
  unauthenticated: [
    'invalid|incorrect|bad|wrong *? api-key|credentials|password', // Invalid|Incorrect|Bad|Wrong credentials | Invalid Kite API key | Wrong password
    'expired|revoked|missing|no *? api-key|credentials', // Expired|Revoked|Missing credentials | No valid API key
    'invalid|expired|revoked|missing *? token', // Invalid|Expired|Revoked token | Missing bearer token
    'no access|auth|api|refresh token', // No access|auth|API|refresh token
    'invalid|missing auth*|grant|jwt', // invalid_auth | invalid_grant | Invalid JWT | Missing authorization header
    'invalid username|login|client|access-key|user-key', // Invalid username|login|client | InvalidAccessKeyId | INVALID_USER_KEY
    'api-key|token|credentials|jwt|password ~ invalid|expired', // API key is invalid | The token|credentials|JWT|password you gave has expired | Token invalid
    'api-key|token|credentials|password ~ revoked|missing|required|rejected', // API key is required | Your token|credentials|password was revoked|missing|rejected
    'api-key|token|credentials ~ not valid|set|provided|configured|found', // KITE_API_KEY is not set | The token|credentials here not valid|provided|configured|found
    'auth|authentication|login failed|required|error|failure', // Auth|Authentication|Login failed|required|error|failure
    'unauthenticated|reauthenticate|mfa|wrongpass', // UNAUTHENTICATED | Reauthenticate now | MFA needed | WRONGPASS
    'not authenticated|authed|logged-in|signed-in', // Not authenticated to edit: denied | not_authed | Not logged|signed in
    'to|please|must authenticate|login|log-in|sign-in', // Failed to authenticate: denied | Please login | You must log|sign in
    'no * logged-in', // No one is logged in
    'must be logged|authenticated', // You must be logged in | You must be authenticated
    'requires authentication|login', // This requires authentication|login
    'run login', // Please run 'kite auth login' to continue
    'set|provide|configure ~ api-key|access-token', // Please set KITE_API_KEY | Provide|Configure an access token
    'locate|load|determine|refresh *? credentials', // Unable to locate|determine|refresh credentials | Could not load the default credentials
    'denied , publickey', // Permission denied (publickey).
    'using password', // Access denied for user 'app' (using password: YES)
  ],
};
