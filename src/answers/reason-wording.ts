import { lazy } from '../privacy/lazy.js';
import type { Reason } from '../methods/outcome.js';
import { phrases } from './patterns.js';

/** Tried in order, on lower-case text with contractions spelled out, codes split into words, and `…` for a value. */
export type Wording = readonly (readonly [Reason, RegExp])[];

/** Says more than the HTTP status beside it: GitHub answers a rate limit with 403. */
export const DECISIVE: () => Wording = lazy(() => [
  // Node's `fetch` reports the network, and `URL` its argument, as a TypeError.
  ['unavailable', phrases(/type error:? (?:fetch failed|failed to fetch|terminated|network)/)],
  ['invalid_input', phrases(/type error:? (?:invalid url|failed to parse url)/)],
  [
    'bug',
    phrases(
      // JavaScript
      /cannot (?:read|set) propert(?:y|ies)|cannot destructure|cannot convert undefined or null|circular structure/,
      /is not (?:a function|a constructor|iterable)|before initialization|assignment to constant|maximum call stack/,
      /(?:undefined|null) is not an object|cannot use … operator|do not know how to serialize|received undefined$/,
      // Python
      /(?<=^|[:([.…] ?)(?:type|key|attribute|index|name|import) error(?= ?[:(]|$)/,
      /(?:reference|unbound local|zero division|recursion|assertion|module not found) error|(?<=^|: )assertion failed/,
      /has no (?:attribute|len)|not (?:subscriptable|callable|json serializable)|unhashable type|unsupported operand/,
      /an unexpected keyword argument|positional arguments?|values to unpack|cannot unpack|(?<=name … )is not defined/,
      /referenced before assignment|local variable|maximum recursion|no module named|cannot import name|none type/,
      /can only concatenate|indices must be integers|never awaited|cannot be used in … expression|from empty list|from a running event loop/,
      /not supported between instances|changed size during iteration|does not support item assignment/,
      // Go, Rust, Java, C#, Ruby and PHP
      /index (?:was )?(?:out of (?:range|bounds)|outside the bounds)|slice bounds|index \d+ out of bounds/,
      /(?:nil|null) (?:pointer|reference|map)|invalid memory address|interface conversion|panic(?:ked)?|segmentation fault/,
      /(?:close of|send on) closed channel|concurrent map|with overflow|stack overflow|unreachable code|on an? (?:none|err|…) value/,
      /object reference not set|(?:class|invalid) cast exception|cannot invoke … because|cannot be cast to class/,
      /key was not present in the dictionary|sequence contains no|concurrent modification exception|no class def/,
      /unable to cast object|a nil value|entry in nil map|event loop is closed|argument must be a [\w ,]+ not(?= …)/,
      /undefined (?:method|variable|array key)|member function \S+ on null/,
    ),
  ],
  [
    'rate_limited',
    phrases(
      /rate[ -]?limit(?:ed|s|ing)?|(?:request )?rate (?:exceeded|is (?:too )?large)|throttl(?:e|ed|ing)|slow down/,
      /too many (?:\w+ )?(?:requests|attempts|calls|queries)|too (?:frequent(?:ly)?|fast|often|quickly)|flood|cool-?down/,
      /(?<!disk |storage )quotas?|over query limit|throughput exceeded|concurrency limit|a wait of \d+/,
      /(?:daily|monthly|weekly|hourly|usage|plan|spending|billing|api|credit|calls?|requests?|tier) (?:\w+ )?(?:limit|cap|allowance)/,
      /(?:requests?|calls|tokens|queries|searches) (?:per|a|an) (?:second|min\w*|hour|day|month)/,
      /(?:insufficient|not enough|out of|no more|all (?:of )?your) (?:\w+ ){0,2}credits?|credit balance/,
      /run out of (?!memory|space|disk|time)\w+|budget (?:\w+ )?(?:exhausted|exceeded)|number of concurrent/,
      /credits? (?:exhausted|depleted)|used (?:up )?all (?:of )?your|no (?:\w+ )?(?:credits|requests|calls|searches|lookups) (?:left|remaining)/,
    ),
  ],
  [
    'unauthenticated',
    phrases(
      /(?:invalid|incorrect|bad|wrong|expired|revoked|missing|no|no valid) (?:or \w+ )?(?:\w+ )?(?:api[ -]?key|credentials?)/,
      /(?:invalid|incorrect|bad|expired|revoked|missing|no) (?:or \w+ )?(?:access|auth|bearer|refresh|api|oauth|bot) token/,
      /(?:invalid|incorrect|wrong|missing|no) (?:password|auth|authentication|authorization|grant|jwt|client secret)/,
      /(?:invalid|expired|revoked|missing) (?:or \w+ )?token(?! at| in)|invalid (?:username|login|client|access key|x-api-key)/,
      /(?<!page |next |continuation |sync |pagination |unexpected )(?:api[ -]?key|token|credentials?|jwt|password|login|cookies?) (?:\S+ ){0,5}?(?:invalid|expired|revoked|missing|incorrect|rejected|(?:not|no longer) (?:valid|set|provided|configured|found))/,
      /(?:api[ -]?key|token|credentials?|password) (?:environment variable )?(?:is |are )?required|(?:sign|log) in to|access key id|signature (?:\S+ ){0,3}?(?:does not match|expired)/,
      /auth(?:entication)? (?:has |is )?(?:failed|failure|required|error|needed|unsuccessful)|unauthenticated/,
      /not (?:authenticated|authed|logged in|signed in)|(?:to|not|please|must) (?:authenticate|log ?in|sign in)|be logged in/,
      /requires? (?:authentication|login)|(?:login|logon|log in|sign in) (?:failed|required|denied|again|first)/,
      /(?:run|use):? (?:\S+ ){0,3}?(?:log ?in|auth)(?= |$)|(?:set|configure|provide) (?:\w+ ){0,3}(?:api key|access token)|two.factor|mfa|re-?auth(?:enticate|orize)?|(?:locate|load|find|provide|retrieve|determine|resolve|refresh) (?:the )?(?:default )?credentials|noauth|wrongpass/,
      /denied \(publickey|using password|could not read username/,
    ),
  ],
]);

/** What else services mean by a status, where they say so. */
export const DESPITE_STATUS: Readonly<Partial<Record<number, Wording>>> = {
  403: [['too_large', phrases(/too (?:large|big)|size limit/)]],
  409: [['not_found', phrases(/not found/)]],
};

/** Names one reason. Where two are named, the earlier row is the more particular. */
export const PLAIN: () => Wording = lazy(() => [
  [
    'bug',
    phrases(/is not defined|cannot find module|(?:after|in) json at position|end of json|unexpected token(?= … ,)/),
  ],
  [
    'timeout',
    phrases(
      /timed[ -]?out|e(?:socket)?timedout|deadline (?:\w+ )?(?:exceeded|elapsed|expired|passed)|(?:took|taking|ran for|running for) (?:too long|longer|more than)/,
      /(?<!(?:invalid|for|parameter|argument|field|higher) )time[ -]?out(?! (?:must|should|is required|param\w*|value))/,
      /(?:did not|no|never|failed to) (?:\S+ ){1,5}?(?:within|after|in) (?:time|[\d.]+ ?(?:m?s|sec\w*|min\w*))|gave up (?:waiting|after)/,
      /(?:execution|operation|wait|run) ?time (?:of \S+ \w+ )?(?:limit )?exceeded|max(?:imum)? (?:statement )?(?:execution |run ?|wait )time/,
      /(?:killed|aborted|terminated|stopped|cancell?ed|no \w+) after [\d.]+ ?(?:m?s|sec\w*|min\w*)|\d+ ?ms (?:exceeded|elapsed)/,
      /time limit|time budget|(?:exceeded|longer than|still (?:not )?\w+ after) [\d.]+ ?(?:m?s|sec\w*|min\w*)/,
    ),
  ],
  [
    'unavailable',
    phrases(
      // The network
      /econn(?:refused|reset|aborted)|enotfound|eai again|e(?:host|net)(?:unreach|down)|epipe|broken pipe|socket hang up/,
      /(?:connection|socket) (?:\S+ ){0,5}?(?:refused|reset|closed|terminated|lost|failed|aborted|dropped|broken)/,
      /(?:connect|connection|communications?|network|transport|proxy|dns|ssl|tls) (?:\w+ )?(?:error|exception|issue|failure|problem|failed)/,
      /(?:cannot|could not|unable to|failed to) (?:connect|reach|establish|contact|dial|resolve (?:host\w*|address))/,
      /(?:lost|no|closed|terminating|refused|reset|(?:obtain|acquire|get|open) a) (?:the |new )?connection|actively refused/,
      /no such host|name or service not known|name (?:resolution|not resolved)|getaddrinfo|nodename nor|no route to host/,
      /translate host ?name|eproto|ssl routines|nxdomain|is (?:currently )?loading|(?:read|write) tcp|high (?:demand|load|traffic)/,
      /unknown host|unreachable|not (?:reachable|be reached)|(?<!\w )fetch failed|dial tcp|error sending request/,
      /(?:remote|server|internet|peer) disconnected|other side closed|empty (?:reply|response) from|premature close/,
      /self[ -]signed|certificate (?:verify failed|has expired|signed by unknown)|(?:verify|get) (?:\w+ ){1,2}certificate|handshake/,
      // The service
      /(?:service|server|temporarily|currently|backend|database) (?:is )?(?:unavailable|not available)|temporary failure/,
      /bad gateway|overloaded|(?:server|service|system) (?:is )?(?:too )?busy|(?:is|are|went|be) down|outage|clusterdown/,
      /(?:is|are) (?:shutting down|starting up|restarting)|has gone away|(?:under|for|in|scheduled) maintenance/,
      /no (?:healthy|available|reachable|live|suitable) (?:upstream|server|node|host|broker|replica|instance|endpoint)s?|no listener|server selection/,
      /no (?:\w+ )?(?:servers?|nodes?|hosts?|brokers?|leader|primary) (?:is |are )?available|routing (?:information|table)|no leader/,
      /too many (?:connections|clients|open files)|pool (?:is )?(?:exhausted|full)|connection slots|circuit (?:breaker|is open)/,
      /no space left|enospc|disk (?:is )?full|emfile|(?:at|over|insufficient) capacity/,
    ),
  ],
  [
    'permission_denied',
    phrases(
      /e(?:acces|perm|rofs)|denied|forbidden|not (?:authori[sz]ed|permitted|entitled|accessible|shared with)|noperm/,
      /(?:insufficient|missing|no|lacks?|lacking|not have|not enough|requires?|needs?|without|must have) (?:\S+ ){0,3}?(?:permissions?|privileges?|scopes?|access|rights|role)/,
      /(?:permissions?|privileges?|scopes?|role|consent) (?:\S+ ){0,2}?(?:required|needed|missing|insufficient|not granted)|not (?:been )?granted/,
      /(?<!(?:method|value|values|properties|property|characters?|null) (?:is |are )?)not allowed|disallow(?:s|ed)|prohibit(?:s|ed)/,
      /(?:permission|authorization|security) (?:error|exception|failed)|unauthorized (?:access|operation)|access control/,
      /read[ -]?only|(?:outside|escapes|not (?:within|inside|under)) (?:\w+ ){0,3}?(?:allowed|permitted|workspace|project|sandbox|root|vault)/,
      /(?:allow|white|block|deny|black)[ -]?list(?:ed)?|not in (?:the )?(?:list of )?allowed|(?:path|directory) traversal/,
      /(?:is|are|was|been) (?:blocked|restricted|banned|protected|private)|blocked (?:by|for)|(?:security|by|violates \w+) policy/,
      /robots.txt (?:\S+ )?(?:specifies|does not allow)|(?:you|bot|user|app|account) (?:cannot|may not) (?:access|post|view|edit|modify|write)/,
      /only (?:\w+ ){0,3}(?:queries|statements|commands|operations) are (?:allowed|permitted)|(?:reserved for|restricted to|disabled by)|access list/,
      /protected branch|not in channel|not (?:a member|a participant|a collaborator|the owner|an admin\w*)|requires elevation/,
      /only (?:\w+ ){0,2}(?:admin\w*|owner|author|organi[sz]er|creator|member)s? (?:can|may)|must be (?:the |an? )?(?:owner|admin\w*|superuser|root)/,
    ),
  ],
  ['unauthenticated', phrases(/unauthori[sz]ed/, /session (?:has |is )?expired/)],
  [
    'too_large',
    phrases(
      /too (?:large|big|long|complex|deep)|too (?:many|much) (?!arguments|redirects|decimal)\w+|efbig|e2big|enametoolong|emsgsize/,
      /exceed(?:s|ed|ing)? (?:\S+ ){0,4}?(?:max\w*|limit|size|length|\d+ ?[kmg]i?b|characters|tokens|bytes|rows)/,
      /(?:size|length|token|character|row|response|memory|payload|[kmg]i?b) limit|(?:over|above) the (?:\S+ ){0,3}?(?:limit|maximum)/,
      /(?:max\w*|size|length|depth) (?:\S+ ){0,4}?exceeded|(?:longer|larger|bigger) than|context (?:length|window)/,
      /(?:is|are) over \d+ ?(?:char\w*|bytes|tokens|[kmg]i?b)|or fewer in length|the limit is \d+/,
      /out of memory|oom|cannot allocate|invalid string length|would be truncated|more than the (?:max\w*|limit|allowed)/,
    ),
  ],
  [
    'conflict',
    phrases(
      /already (?!closed|ended|exited|disposed|stopped|expired)\w+|exists already|eexist|(?:file|name|key|user) exists|busygroup/,
      /duplicate[ds]?|unique (?:constraint|violation|index)|(?:be|not) unique|conflict(?:s|ing)?|overlaps?|clash(?:es)?|collides|collision/,
      /in use|(?:is|name) taken|ebusy|resource busy|(?:is|are) (?:currently )?locked|locked by|deadlock(?:ed)?|could not serialize/,
      /(?:acquir\w+|obtain|get|holds?) (?:\w+ ){0,3}?lock|lock (?:is )?held|another (?:process|user|operation|transaction|instance)/,
      /(?:modified|changed|updated|edited) (?:by (?:another|someone)|since|concurrently|externally)|has been modified/,
      /(?:version|e ?tag|revision|sha) (?:\S+ )?(?:mismatch|does not match)|current version is|out of date|stale (?:version|revision|object|data)|optimistic/,
      /concurrent (?:update|modification|edit|write)s?|non-fast-forward|not a fast.forward|would be overwritten/,
      /conditional (?:check|request) failed|foreign key constraint|still referenced|\w+s (?:still )?depend on|updates were rejected/,
      /(?:booked|held|claimed|reserved|checked out|taken) by|double.booked|slot (?:is )?(?:no longer|not) (?:free|available)/,
    ),
  ],
  [
    'invalid_input',
    phrases(
      /validation (?:errors?|failed|exception)|(?:missing|invalid) (?:required )?(?:arguments?|param(?:eter)?s?|fields?|input)/,
      /required (?:argument|parameter|field|property)|syntax error|(?:sql|invalid) syntax|failed to (?:deserialize|bind)/,
    ),
  ],
  [
    'bad_state',
    phrases(
      /not (?:yet |been |currently ){0,2}(?:initiali[sz]ed|ready|running|started|connected|configured|enabled|installed|loaded|set up)/,
      /not (?:yet |been |currently ){0,2}(?:open|active|activated|indexed|attached|mergeable|paused|stopped|published|finished|built)/,
      /no (?:active|open|current|running|upstream) \w+|no (?:\w+ ){1,3}(?:selected|open|opened|loaded|configured|active|running|attached|in progress)/,
      /(?:been|is|was|are|already) (?:currently )?(?:closed|disposed|destroyed|detached|disabled|archived|stopped|terminated|paused)/,
      /(?:been|is|was|are|already) (?:currently )?(?:suspended|ended|exited|inactive|frozen|finalized|turned off|sealed|a draft)/,
      /(?:invalid|illegal|wrong|current|modal|bad|this|incorrect|unexpected|not in an?|is in) (?:\S+ ){0,2}?state|failed precondition/,
      /(?:current|is in|has|has a|with|from) status(?! code| \d)|invalid (?:\w+ )?transition|cannot transition|(?:target|session|browser) closed/,
      /(?:must|needs? to|has to) be (?:\w+ed|open|running|active) (?:before|first|to)|must (?:first|be called)|can no longer be/,
      /nothing to (?:commit|undo)|not a git repository|(?:uncommitted|unstaged|unsaved) changes|unmerged|detached head/,
      /enotempty|(?:directory|bucket|folder) (?:\S+ ){0,4}?not empty|transaction is aborted|executable does not exist|stale element/,
      /(?:environment variable|env var)s? (?:\S+ ){0,4}?(?:not set|required|missing)/,
    ),
  ],
  [
    'not_found',
    phrases(
      /not (?:be )?(?:found|located)|enoent|esrch|no such|(?:does|do|did) not exist|not exists?|(?:no longer|never) exist(?:s|ed)?|is deleted|non-?existent|notfound/,
      /(?:cannot|could not|unable to|failed to|did not) (?:find|locate)|(?:could|did) not resolve to|(?:been|was) (?:deleted|removed)/,
      /no (?:\S+ ){1,5}?(?:found|exists?|matches|matched|matching|named|called|with)|no match(?:es|ing)?|did not match any/,
      /no (?:rows|records?|results?|entry)|there is no|nothing (?:was )?found|(?:is|are) missing from the (?!request|input|arg)|not (?:present|registered|known)|invalid object name/,
      /unknown (?:tool|resource|prompt|table|column|database|user|channel|revision|project|entity|id|message|model|session)/,
      /unknown (?:collection|index|guild|member|role|device|job|task|topic|symbol|ticker|account|customer|order)|manifest unknown/,
      /unknown (?:webhook|emoji|file|page|document|issue|repository|branch|node|resource)|bad (?:revision|object)|^cannot (?:get|post)(?= … ?$)/,
    ),
  ],
  [
    'unsupported',
    phrases(
      /unsupported|not (?:yet |currently )?(?:supported|implemented)|unimplemented|(?:does|do) not (?:support|implement|offer)|(?:server|provider|backend|driver) (?:\S+ ){0,3}?does not (?:provide|expose|handle)/,
      /(?:supported|available|works) only|only (?:\S+ ){0,5}?(?:supported|supports|available|works|runs)|no longer (?:supported|available)/,
      /no (?:\w+ ){1,2}supports?|(?:windows|mac ?os|linux) only|(?:model|provider|version) does not accept|method not allowed|deprecated|discontinued|been retired|enotsup|enosys|not compatible|not available (?:on|in|for|with)/,
      /requires? (?:an? |the )?(?:\S+ ){0,2}?(?:plan|subscription|license|edition|upgrade|or (?:later|newer|higher))|upgrade (?:your|to)/,
    ),
  ],
  [
    'rate_limited',
    phrases(/resource (?:has been )?exhausted|limit (?:\w+ ){0,2}?(?:reached|exceeded)|reached (?:\w+ ){1,3}limit/),
  ],
]);

/** Only leans towards a reason, so it counts when nothing else tells. */
export const FAINT: () => Wording = lazy(() => [
  [
    'rate_limited',
    phrases(
      /(?:retry|try again|wait) (?:after|in|for) \d+|back off|wait a (?:few|moment|while|minute)|payment required|insufficient balance|over limit/,
    ),
  ],
  [
    'unavailable',
    phrases(
      /(?:internal )?server error|unavailable|fetch failed|unexpected eof|not respond(?:ing)?|no response|offline/,
    ),
  ],
  // A rule for a value, whatever condition comes with it: "must be a full path when not in server mode".
  [
    'invalid_input',
    phrases(
      /(?<!there |you )must be (?:an? (?!open|active|running)\w+|one of|between|absolute|relative)/,
      /invalid (?!operation|action|call|command|request|move)\w+(?=:)/,
    ),
  ],
  [
    'bad_state',
    phrases(
      /(?:cannot|unable to) (?:delete|remove|close|hide|drop|demote|disable) (?:the |your |its )?(?:only|last|sole) \w+/,
      /first(?=[.!,]|$)|before (?:\w+ing|you can|it can)|(?:is|are) (?:still \w+|waiting|pending|busy)|in progress|not \w+ yet/,
      /(?:has|have) (?:exited|expired|ended|crashed|not been \w+)|not (?:visible|interactable|clickable)|(?:only|until) after/,
      /(?:cannot|can only|not possible) (?:\S+ ){1,6}?(?:while|when|once|during|until|unless)|in \w+ mode|is not set/,
      /cannot \w+ (?:on |to |from )?an? (?:\w+ed|draft|paid|sent|running) \w+|insufficient (?:funds|stock|inventory)|out of stock|sold out/,
    ),
  ],
  [
    'unsupported',
    phrases(
      /not (?:available|possible)|cannot be \w+ed (?:by|with|through|via) th(?:is|e)|cannot (?:read|open|process|handle) (?:\w+ )?(?:binary|image|files as)/,
    ),
  ],
  [
    'invalid_input',
    phrases(
      /invalid|not (?:a )?valid|malformed|illegal|incorrect|bad (?:request|\w+ format|value|argument)|unprocessable|badly/,
      /must|should (?:be|have|match|not|contain)|(?:has|have|needs?) to be|requires?|required|mandatory|missing|expect(?:s|ed|ing)/,
      /(?:cannot|may not) be (?:empty|null|blank|negative|zero|before|after|in the|used (?:with|together)|the same|\w+er than|more|less)/,
      /(?:cannot|could not|unable to|failed to|error) (?:pars(?:e|ing)|convert|decode|unmarshal|understand|interpret|cast)/,
      /(?:pars(?:e|er|ing)|value|decode|format|argument) (?:error|exception)|unterminated|unbalanced|unclosed|error in the \w+ query/,
      /unrecogni[sz]ed|not recogni[sz]ed|unknown (?!error|exception|reason|failure|issue|problem)\w+|not one of|(?:valid|allowed) (?:values|options)/,
      /unexpected (?:token|character|argument|field|keyword|end)|out of (?:range|bounds)|outside (?:\w+ ){1,3}range|appears \d+ times|wrong ?type|wrong (?:kind|number|format)/,
      /does not (?:match|conform|accept|look like)|mismatch(?:ed)?|too (?:short|small|few|low|high)|ambiguous|is empty|in the (?:past|future)/,
      /einval|eisdir|enotdir|(?:is|not) a directory|is not (?:an?|of type) \w+|cannot (?:specify|use) both|mutually exclusive/,
      /not both|is (?:after|before|later than|earlier than) (?:the )?(?:end|start)|cannot be an? \w+|accepts|decimal places/,
      /at (?:least|most)|(?:please )?(?:provide|specify) (?:an?|either|the)|no \w+ (?:was )?(?:provided|specified|given)/,
      /cannot (?:contain|start with|end with|have|both|be (?:combined|mixed))|(?:only|exactly) one|needs?|takes no|incompatible/,
      /violates|constraint failed|not allowed|strict mode violation|(?:multiple|\d+) (?:matches|occurrences)|(?:divi\w+) by zero/,
    ),
  ],
  ['too_large', phrases(/exceeds?|more than \d+|max(?:imum)? (?:of |is )?\d+/)],
  [
    'not_found',
    phrases(
      /has no \w+|no longer (?:listed|in)|is not in (?:the|this|your)|not (?:contain|have) an? \w+|(?:could|did) not (?:be )?resolved?/,
    ),
  ],
  [
    'unauthenticated',
    phrases(
      /authenticat(?:e|ion)|(?:key|token) was not accepted|(?:check|verify) your (?:\w+ )?(?:api key|credentials|token)/,
    ),
  ],
  [
    'unavailable',
    phrases(/try again later|check your (?:internet|network|connection)|(?:make sure|ensure|is) (?:\S+ ){1,5}running/),
  ],
]);
