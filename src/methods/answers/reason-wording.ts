import type { Reason } from '../outcome.js';
import { either, phrases } from './patterns.js';

/** Tried in order, on lower-case text with contractions spelled out, codes split into words, and `…` for a value. */
export type Wording = readonly (readonly [Reason, RegExp])[];

/** Says more than the HTTP status beside it: GitHub answers a rate limit with 403. */
export const DECISIVE: Wording = [
  // Node's `fetch` reports the network, and `URL` its argument, as a TypeError.
  ['unavailable', phrases(/type error:? (?:fetch failed|failed to fetch|terminated|network)/)],
  ['invalid_input', phrases(/type error:? (?:invalid url|failed to parse url)/)],
  [
    'bug',
    phrases(
      /cannot (?:read|set) propert(?:y|ies)|cannot destructure|cannot convert undefined or null|circular structure/,
      /is not (?:a function|a constructor|iterable)|before initialization|assignment to constant|maximum call stack/,
      /(?:undefined|null) is not an object|cannot use … operator|do not know how to serialize/,
      /(?<!(?:validation|invalid|data|content|file|mime|duplicate|api|foreign|primary|missing|host) )(?:type|reference|key|attribute|index|name|unbound local|zero division|recursion|assertion|import|module not found) error(?=:|\(|$)/,
      /has no attribute|not (?:subscriptable|callable|json serializable)|unhashable type|unsupported operand/,
      /unexpected keyword argument …|required positional arguments?|positional arguments? but|values to unpack/,
      /(?<=name … )is not defined|referenced before assignment|local variable|maximum recursion|no module named/,
      /can only concatenate|indices must be integers|never awaited|cannot find module/,
      /index (?:was )?(?:out of (?:range|bounds)|outside the bounds)|slice bounds out of range/,
      /(?:nil|null) (?:pointer|reference|map)|invalid memory address|interface conversion|panic(?:ked)?|segmentation fault/,
      /object reference not set|(?:class|invalid) cast exception|cannot invoke … because|undefined method|stack overflow/,
    ),
  ],
  [
    'rate_limited',
    phrases(
      /rate[ -]?limit(?:ed|s|ing)?|too many (?:\w+ )?(?:requests|attempts|calls)|throttl(?:ed|ing)|slow down/,
      /(?<!disk |storage )quota|resource (?:has been )?exhausted|over query limit|request limit|throughput exceeded/,
      /(?:daily|monthly|hourly|usage|plan|spending|api|credit) limit|(?:requests|calls|tokens) per (?:second|min\w*|hour|day)/,
      /(?:insufficient|not enough|out of|no more) (?:api )?credits?|credit balance|credits? (?:exhausted|depleted)/,
    ),
  ],
  [
    'unauthenticated',
    phrases(
      /(?:invalid|incorrect|bad|wrong|expired|revoked|missing|no|no valid) (?:or \w+ )?(?:api[ -]?key|(?:access|auth|bearer|refresh|api|oauth|security|session) token|credentials?|password|auth|authentication|authorization|grant|jwt|client secret)/,
      /(?:invalid|expired|revoked|missing) (?:or \w+ )?token(?! at| in)|invalid (?:username|login|client token)/,
      /(?<!page |next |continuation |sync |pagination )(?:api[ -]?key|token|credentials?|jwt|password|login|cookies?)(?: environment variable| provided| included in the request)? (?:is |are |has |have |was |may be )?(?:been )?(?:invalid|expired|revoked|missing|required|incorrect|not (?:valid|set|provided|configured|found))/,
      /authentication (?:has )?(?:failed|failure|required|error|needed|is required)|auth (?:failed|error|required)/,
      /unauthenticated|not (?:authenticated|authed|logged in|signed in)|(?:failed|unable|need) to (?:authenticate|log ?in)/,
      /could not authenticate|requires? (?:authentication|login)|(?:login|log in|sign in) (?:failed|required|again|first)/,
      /please (?:log ?in|sign in|authenticate)|re-?authenticate|(?:locate|load) credentials|noauth|wrongpass/,
    ),
  ],
];

/** Names one reason. Where two are named, the earlier row is the more particular. */
export const PLAIN: Wording = [
  ['bug', phrases(/is not defined/, /(?:after|in) json at position|unexpected end of json|is not valid json/)],
  [
    'timeout',
    phrases(
      /timed[ -]?out|e?timedout|deadline (?:exceeded|has elapsed)|took too long|did not (?:respond|complete|finish) (?:with)?in/,
      /(?<!(?:invalid|for|parameter|argument|field|the|a|higher) )time[ -]?out(?! (?:must|should|is required|param\w*|value))/,
      /(?:execution|operation) time (?:limit )?exceeded|exceeded (?:the )?time limit|time limit exceeded/,
    ),
  ],
  [
    'unavailable',
    phrases(
      /econn(?:refused|reset|aborted)|enotfound|eai again|e(?:host|net)(?:unreach|down)|epipe|broken pipe|socket hang up/,
      /connection (?:\S+ ){0,5}?(?:refused|reset|closed|terminated|lost|failed|aborted|dropped)|connect(?:ion)? (?:error|issue|failure|problem)/,
      /(?:cannot|could not|unable to|failed to) (?:connect|reach|establish|resolve (?:host\w*|address))|lost connection/,
      /no such host|name or service not known|name (?:resolution|not resolved)|getaddrinfo|nodename nor|no route to host|unknown host/,
      /unreachable|not reachable|network (?:error|is down|failure)|(?<!\w )fetch failed|internet disconnected|dial tcp/,
      /(?:service|server|temporarily|currently|backend|database) (?:is )?unavailable|bad gateway|overloaded|server (?:is )?busy/,
      /too many (?:connections|clients|open files)|(?:closed|terminating) (?:the )?connection|server (?:has gone away|disconnected)/,
      /(?:under|for) maintenance|no healthy upstream|self[ -]signed cert\w*|certificate (?:verify failed|has expired)|(?:ssl|tls) (?:error|handshake)/,
      /no space left|enospc|disk (?:is )?full|emfile/,
    ),
  ],
  [
    'permission_denied',
    phrases(
      /e(?:acces|perm|rofs)|(?:permission|access|command|request) (?:is |was )?denied|forbidden|not (?:authori[sz]ed|permitted)/,
      /(?:insufficient|missing|no|lacks?|lacking|not have|not enough|requires?|without) (?:[\w-]+ ){0,3}?(?:permissions?|privileges?|scopes?|access|rights)/,
      /(?<!(?:method|value|values|properties|property|characters?|null) (?:is |are )?)not allowed|not accessible|permission error|unauthorized (?:access|operation)/,
      /read[ -]?only|outside (?:of )?(?:the )?(?:allowed|workspace|project|sandbox|root)|not in (?:the )?(?:allow ?list|whitelist|allowed)/,
      /(?:is|was|been) (?:blocked|restricted|prohibited|disallowed|denied)|blocked by|security policy|not in channel|not a member|noperm/,
      /robots.txt \S* ?(?:specifies|disallows)|only (?:the )?(?:admin|owner|administrator)s? can|must be (?:the |an? )?(?:owner|admin|superuser)/,
    ),
  ],
  ['unauthenticated', phrases(/unauthori[sz]ed/, /session (?:has |is )?expired/)],
  [
    'too_large',
    phrases(
      /too (?:large|big|long|complex|deep)|too many (?!arguments)\w+|efbig|e2big|enametoolong|emsgsize|out of memory|memory limit/,
      /exceed(?:s|ed|ing)? (?:[\w-]+ ){0,3}?(?:max\w*|limit|size|length)|(?:size|length|token|character|row|response) limit/,
      /max(?:imum)? (?:\w+ ){0,3}?exceeded|(?:longer|larger|bigger) than|maximum context length|invalid string length/,
    ),
  ],
  [
    'conflict',
    phrases(
      /already (?!closed|ended|exited|disposed|stopped|expired)\w+|eexist|file exists|duplicate[ds]?|unique (?:constraint|violation)/,
      /conflict(?:s|ing)?|in use|(?:is|name) taken|ebusy|resource busy|(?:is|are) locked|deadlock|could not serialize|busygroup/,
      /(?:been|was) (?:modified|changed|updated) (?:by|since)|has been modified|(?:version|etag|revision) mismatch|concurrent \w+/,
      /non-fast-forward|not a fast.forward|would be overwritten|conditional (?:check|request) failed|foreign key constraint|another process/,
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
      /not (?:yet |been |currently )?(?:initiali[sz]ed|ready|running|started|connected|configured|enabled|installed|loaded|open|active|indexed|attached|mergeable)/,
      /no (?:active|open|current|running) \w+|no \w+ (?:is )?(?:selected|open|loaded|configured|active|running)/,
      /(?:been|is|was|are|already) (?:closed|disposed|destroyed|detached|disabled|archived|stopped|terminated|paused|suspended|ended|exited)/,
      /(?:invalid|illegal|wrong|current|modal|bad|this|incorrect) state|failed precondition|(?:target|session|browser) closed/,
      /nothing to (?:commit|undo)|not a git repository|uncommitted changes|enotempty|(?:directory|bucket|folder) (?:is )?not empty/,
      /(?:environment variable|env var)s? (?:\S+ ){0,4}?(?:not set|required|missing)|transaction is aborted|executable does not exist/,
    ),
  ],
  [
    'not_found',
    phrases(
      /not (?:be )?found|enoent|no such|(?:does|do|did) not exist|not exists?|no longer exists?|non-?existent|nosuch\w+/,
      /(?:cannot|could not|unable to|failed to|did not) (?:find|locate)|(?:could|did) not resolve to|(?:has been|was) (?:deleted|removed)/,
      /no (?:\S+ ){1,5}?(?:found|exists?|matches|matched|matching|named|with)|no match(?:es|ing)?|did not match any|no rows/,
      /unknown (?:tool|resource|prompt|table|column|database|user|channel|revision|project|entity|id|message|model|session|collection|index)/,
    ),
  ],
  [
    'unsupported',
    phrases(
      /unsupported|not (?:yet |currently )?(?:supported|implemented)|unimplemented|does not support|no longer (?:supported|available)/,
      /(?:supported|available) only|only (?:\S+ ){0,5}?(?:supported|supports|available)|method not allowed|deprecated|enotsup|enosys/,
      /requires? (?:an? |the )?(?:\w+ )?(?:plan|subscription|license|upgrade)|upgrade your/,
    ),
  ],
];

/** Only leans towards a reason, so it counts when nothing else tells. */
export const FAINT: Wording = [
  ['unavailable', phrases(/internal server error|unavailable|fetch failed|unexpected eof|not responding|offline/)],
  [
    'bad_state',
    phrases(
      /(?:call|run|use|open|start|create|select|connect|activate|initialize) (?:\S+ ){0,6}?first|must (?:first|be called)/,
      /(?:is|are) (?:still \w+ing|waiting|pending)|in progress|(?:has|have) (?:exited|expired|ended)|not (?:visible|interactable|clickable)/,
      /(?:only|until) after|(?:cannot|can only) be \w+ed (?:in|while|when|once|after|before|until|because)|insufficient (?:funds|balance|stock)|out of stock/,
    ),
  ],
  ['unsupported', phrases(/not available|cannot (?:read|open|process|handle) (?:\w+ )?(?:binary|image|files as)/)],
  [
    'invalid_input',
    phrases(
      /invalid|not (?:a )?valid|malformed|illegal|incorrect|bad (?:request|\w+ format)|unprocessable|einval|eisdir|enotdir/,
      /must(?! not have)|should (?:be|have|match)|required|missing|expected|not one of|cannot be (?:empty|null|blank|negative)/,
      /(?:cannot|could not|unable to|failed to|error) (?:pars(?:e|ing)|convert|decode|unmarshal)|pars(?:e|er|ing) (?:error|exception)/,
      /unrecogni[sz]ed|unknown (?!error|exception|reason|failure|issue|problem)\w+|unexpected (?:token|character|argument|field|keyword)/,
      /out of range|wrong ?type|wrong (?:kind|number|format)|does not match|mismatch|too (?:short|small|few)|ambiguous/,
      /(?:is|not) a directory|is not an? \w+|cannot (?:specify|use) both|mutually exclusive|at least one|please (?:provide|specify)/,
      /no \w+ (?:provided|specified|given)|value error|violates|constraint failed|not allowed|strict mode violation|multiple matches/,
    ),
  ],
];

/** Chinese, Japanese and Korean; Russian; German, French, Spanish, Portuguese and Italian. Stems, so no word ends. */
export const OTHER_LANGUAGES: Wording = [
  [
    'rate_limited',
    either([
      /频繁|頻繁|限流|频率|配额|额度|次数(?:已)?(?:超|用|达)|レート制限|リクエスト(?:数)?が多|요청이 너무 많|(?:요청|호출) 한도/,
      /слишком много запросов|лимит запросов|квот/,
      /zu viele anfragen|ratenlimit|anfragelimit|trop de requêtes|demasiadas (?:solicitudes|peticiones)|muitas (?:requisições|solicitações)|l[ií]mite de (?:solicitudes|peticiones|requisições|requêtes|taxa|tasa)|troppe richieste/,
    ]),
  ],
  [
    'unauthenticated',
    either([
      /未登[录錄入]|登[录錄入](?:已)?(?:过期|過期|失效|失败)|(?:重新|先)登[录錄入]|[认認][证證]失[败敗]|鉴权失败|未授权|(?:令牌|密钥|token|key) ?(?:已)?(?:无效|过期|失效)|認証|ログイン(?:して|が必要)|トークン.{0,8}(?:無効|期限)|인증|로그인/,
      /не авторизован|аутентификац|требуется авторизация|ошибка авторизации|(?:неверный|недействительный) (?:токен|пароль)/,
      /nicht (?:angemeldet|authentifiziert)|authentifi[zck]|anmeldung|autenti[cz]a|(?:token|jeton|sesión|sessão|session|sitzung) (?:\S+ )?(?:expirad|expiré|caducad|abgelaufen|inválid|ungültig)|credenciales|credenciais/,
    ]),
  ],
  [
    'timeout',
    either([
      /超时|超時|逾時|タイムアウト|시간(?:이)? 초과|타임아웃/,
      /тайм-?аут|время ожидания/,
      /zeitüberschreitung|zeitlimit|délai (?:d'attente|dépassé)|tiempo de espera|tempo (?:limite|esgotado|scaduto)/,
    ]),
  ],
  [
    'permission_denied',
    either([
      /[无無][权權]|[没沒]有.{0,8}[权權]限|[权權]限不足|拒绝访问|访问被拒|禁止访问|権限|アクセス.{0,4}拒否|권한|접근.{0,3}거부/,
      /нет (?:доступа|прав)|доступ запрещ|отказано в доступе|недостаточно прав/,
      /zugriff verweigert|berechtigung|accès (?:refusé|interdit)|permission (?:refusée|non accordée)|droits? (?:insuffisant|refusé)|non autoris|acces?so (?:denegado|negado|negato)|permis(?:o|são|sões)|permess[oi]/,
    ]),
  ],
  [
    'unavailable',
    either([
      /[连連]接(?:失[败敗]|被拒)|[无無]法[连連][接線]|服[务務].{0,3}不可用|(?:系统|服务器?)繁忙|网络(?:错误|异常)|接続(?:でき|に失敗|エラー)|メンテナンス|연결.{0,3}(?:실패|수 없)/,
      /недоступ|не удалось (?:подключиться|установить соединение)|ошибка (?:соединения|подключения)/,
      /nicht (?:erreichbar|verfügbar)|verbindung.{0,40}(?:fehlgeschlagen|abgelehnt)|indispon[ií]|no (?:está )?disponible|non disponibile|(?:impossible de se|no se pudo|não foi possível(?: se)?) conn?ect|conexi?[óã][no] (?:rechazada|recusada)|connexion refusée/,
    ]),
  ],
  [
    'too_large',
    either([
      /[过過太][大长長]|最大[长長]度|超[过出過].{0,10}(?:限制|上限|最大)|(?:大き|長)すぎ|上限を超|너무 (?:큽|깁|크|길)/,
      /слишком (?:больш|длинн|велик)|превышает/,
      /zu (?:groß|lang)|trop (?:grand|long|volumineu)|demasiado (?:grande|larg)|muito (?:grande|long)|troppo (?:grande|lung)|(?:tamaño|tamanho) máximo|taille maximale/,
    ]),
  ],
  [
    'conflict',
    either([
      /已(?:经|經)?存在|重[复複]|冲突|衝突|已被(?:占用|使用)|(?:既|すで)に|競合|이미 |중복/,
      /уже (?:существует|использ)|конфликт|уникальност/,
      /bereits|konflikt|doppelter|déjà|conflit|dupli(?:ca|qu)|(?:ya|já) (?:existe|está|foi|ha)|unicidad|già/,
    ]),
  ],
  [
    'not_found',
    either([
      /未找到|找不到|[没沒]有?找到|不存在|未查询到|見つかり|見つから|存在しま?[せな]|찾을 수 없|존재하지 않/,
      /не найден|не существует|не удалось найти/,
      /nicht gefunden|existiert nicht|nicht vorhanden|introuvable|non trouvé|n'existe pas|n(?:o|ão) (?:foi |se |fue )?(?:encontr|existe)|inexistente|non (?:trovat|esiste)/,
    ]),
  ],
  [
    'bad_state',
    either([
      /未(?:初始化|连接|启动|配置|开启|启用)|请先|当前状态|初期化されて|設定されていません|초기화되지/,
      /не (?:инициализирован|настроен|запущен)/,
      /nicht (?:initialisiert|konfiguriert)|n(?:o|ão) (?:está )?(?:inicializad|configurad)|(?:non|pas) (?:initialisé|configuré)/,
    ]),
  ],
  [
    'unsupported',
    either([
      /不支[持援]|未实现|サポートされて|対応していません|未対応|지원(?:하지|되지) 않/,
      /не поддержива/,
      /nicht unterstützt|(?:non|pas) (?:pris en charge|support)|n(?:o|ão) (?:es |está |é )?(?:s[ou]portad|compatible)/,
    ]),
  ],
  [
    'invalid_input',
    either([
      /[无無][效効]|缺少|不能为空|必[须須填]|(?:格式|参数|參數).{0,4}(?:错误|錯誤|有误)|不正[确確]?|不合法|非法|必要があります|指定してください|正しくありません|유효하지 않|잘못된|필수|올바르지 않/,
      /неверн|некорректн|недопустим|обязательн|синтаксис/,
      /ungültig|erforderlich|fehlt|pflichtfeld|invalide|requis|obligato|manquant|inválid|no (?:es )?válid|obrigatóri|requerid|non valid|obbligatori|sinta(?:xis|xe)|syntaxe/,
    ]),
  ],
];
