import { lazy } from '../../privacy/lazy.js';

const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Written without spaces, so they are looked for inside a run of text. */
export const UNSPACED: ReadonlySet<string> = wordSet(`
  ありません されていません してください しません できません アクセス エラー サポート サーバー タイムアウト データ
  トークン ファイル リクエスト ログイン 上限 不允许 不可用 不存在 不支持 不正 不正确 不能 不足 为空 仅支持 代码
  入力 内容 冲突 创建 初始化 删除 制限 参数 參數 取得 名称 大小 失效 失敗 失败 字段 存在 対応していません
  已存在 已被 已过期 异常 形式 必要 必須 必须 找不到 拒绝 指定 接口 接続 操作 数据 文件 无效 无权 无法 既に
  最大 有効期限 服务 未找到 未登录 权限 查询 格式 権限 檔案 權限 次数 正しくありません 正确 没有 無効 無法
  状态 用户 発生 登录 禁止 稍后 类型 缺少 网络 获取 被拒绝 見つかりません 認証 請求 认证 访问 请先 请求 调用
  超えて 超时 超过 过大 过期 连接 連線 逾時 配置 重复 重试 錯誤 错误 长度 限制 频繁
  内部 并发 服务器 校验 配额 非法 文档 表格 索引 打开 添加 保存 超出 范围`);

/**
 * The only words that an outline may hold, by what they do in an error. docs/reference/vocabulary.md lists them.
 * None may say anything about a person: no given name, place, illness, faith, kin, trait or calling.
 */
export const VOCABULARY: Readonly<Record<string, ReadonlySet<string>>> = {
  'Small words': wordSet(`
    a about above after again against all already also always an and another any are aren't as at be because been
    before being below between both but by can can't cannot cause caused could couldn't currently did didn't do does
    doesn't don't due during each either first for from given has hasn't have haven't here if in instead into is
    isn't it its itself just last later least less longer make more most must neither never new no non none nor not
    nothing now of off on once one only or other out outside over per please same should since some still such sure
    than that the then there these this through to too try under until up was wasn't we were what when where which
    while with within without won't would yet you your`),
  'What went wrong': wordSet(`
    aborted ambiguous archived bad blank blocked broken busy canceled cancelled closed communications complex
    conflict conflicts corrupt corrupted crashed deadlock denied deprecated detached disallowed disconnected down
    dropped duplicate empty error errors exceed exceeded exceeds exception exhausted exited expects expired extra
    fail failed fails failure fatal forbidden forcibly illegal inactive incompatible incomplete incorrect
    insufficient interrupted invalid issues large limited locked long lost malformed many mismatch missing nil null
    occupied overflow overloaded panic panicked problem prohibited protected ratelimit readonly refused rejected
    reset restricted revoked small stale stopped taken terminated throttled throttling timed timeout truncated unable
    unauthenticated unauthorized unavailable unclosed undefined unexpected unexpectedly unhandled unimplemented
    unknown unprocessable unreachable unrecognised unrecognized unresolved unsupported unterminated violated violates
    violation wrong zero`),
  'What was expected': wordSet(`
    absolute acceptable accepted accepts accessible active allowed attached authenticated authorized available
    callable complete completed concurrent configured connected contain contains correct current daily defined
    enabled enough equal established exact exist exists expected expecting found greater implemented initialized
    installed internal iterable loaded logged mandatory match matches matching maximum minimum monthly multiple named
    need needed needs negative permitted positive possible present provided reachable ready received recognized registered remote
    required requires resolved running selected specified started subscriptable support supported supports
    temporarily unique valid verified visible`),
  'What was tried': wordSet(`
    accept access acquire add allow apply attempt attempts authenticate call calling cancel change changed check click
    close commit compile connect connecting convert copy create created creating decode delete deleted deleting
    deserialize download edit establish evaluate execute executing execution export fetch fetching find generate get
    getting got handle hang import initialize insert install invocation invoke list listing load loading locate login
    lookup made merge modified modify move navigate obtain occurred open opening parse parsing perform post process
    processed processing provide publish pull push query reach reached read reading receive refund refunded remove
    rename requested resolve respond responded retries retrieve retrieving retry returned run save search searching
    select selection send sending sent serialize set sign start submit unmarshal update updated updating upload use
    used validating validation verify wait waiting write writing`),
  'What it was about': wordSet(`
    account action address api app application argument arguments array attachment attribute authentication
    authorization backend block board body boolean branch browser bucket bytes cache calendar capacity cell
    certificate channel character characters client cluster code collection column columns command comment config
    configuration connection constraint container content context credential credentials credits cursor data database
    dataset date deadline deployment destination device dictionary directories directory disk dns document domain
    element email end endpoint entity entry environment event exit expression feature field fields file filename
    files filter folder format frame function gateway handshake header host http id image index input inputs instance
    integer issue item job json key keys label length limit line link listener location lock memory message method
    minute minutes mode model module msg name namespace network node number object operation option order output
    package page parameter parameters password path pathspec pattern payload permission permissions pipe plan
    platform pod pointer policy pool port privileges project prompt properties property protocol proxy queries queue
    quota range rate record ref reference regex region relation repository request requests resource resources
    response result results revision role route row rows schema scope scopes script seconds selector server servers
    service session sheet signature size snapshot socket source space sql ssl stack state statement statements status
    storage string subscription syntax system tab table tag target task tcp template text thread ticket time
    timestamp timezone tls token tokens tool transaction type upstream uri url usage user value values variable
    version window workbook workflow worksheet workspace`),
  'Orders, bookings and their rules': wordSet(`
    amount approval approve approved availability balance billing book booked booking cancellation card cart charge
    coupon currency declined delivered delivery difference discount eligible exchange exchanged fee fees flight flights
    funds gift inventory invoice items orders original paid pay payment pending price product products purchase
    quantity reservation reserved seat seats ship shipment shipped shipping slot sold stock suspended total transfer
    variant`),
  'More of what programs say': wordSet(`
    aggregate appear automated begin calculate chart clause default dependency detected different disabled division duplicates
    elements enable entries exactly executable existing extension formats future granted generated group headers identifier include indexes intercepts larger launch
    lines log meeting mergeable merged mutations mutually navigation near numeric operational operations operator options overlap overlaps pages params
    parent past paths previous primary properly quickly reason recipient records recursion root rule rules sandbox schedule
    scheduled security serializable sessions setting settings shell slide slides smaller span specify step tables tools
    trace types unchanged unit uploaded users view writable`),
  'Classes and codes': wordSet(`
    AssertionError AttributeError ConnectError ConnectionError ConnectTimeout EAI_AGAIN EOF FileNotFoundError
    getaddrinfo IndexError KeyError NameError NoneType NullPointerException PermissionError RangeError ReadTimeout
    ReferenceError RuntimeError SyntaxError TimeoutError TypeError ValidationError ValueError`),
  'German and Dutch': wordSet(`
    abgelaufen anfrage anfragen anmeldung antwort auf bei beim berechtigung bereits bestaat bestand bitte darf das
    datei der dienst ein eine eintrag erforderlich erreichbar existiert fehler fehlgeschlagen fehlt feld fout für geen
    gefunden gevonden groß ist kann kein keine konnte mislukt muss nicht niet ongeldig ongeldige sein sie sind toegang
    ungültig ungültige ungültiger ungültiges unterstützt verbindung verfügbar verplicht verweigert viele vorhanden
    werden wert wird wurde zeitüberschreitung zu zugelassen zugriff überschritten`),
  French: wordSet(`
    accès atteinte aucun aucune autorisé avec champ connexion dans doit droits du déjà délai dépassé erreur est existe
    expiré fichier impossible indisponible introuvable invalide jeton la le les lors manquant n'est n'existe ne
    obligatoire paramètre pas peut pour refusé requis requête requêtes réessayer serveur trop trouvé un une volumineux
    échec échoué être`),
  'Spanish, Portuguese and Italian': wordSet(`
    acceso acesso agotado ao archivo arquivo campo conexión conexão contraseña credenciais credenciales da de debe del
    demasiadas demasiado denegado deve disponible duplicado el en encontrada encontrado encontró erro errore es
    esgotado esiste espera este está excede excedido expirada expirado falha fallo falta foi formato già impossibile
    incorrecta incorrecto incorrectos indisponível inválida inválido já limite límite muito máximo negado não o
    obbligatorio obligatorio obrigatório para permiso permisos permissão permitido pode por possível pudo puede
    registro requerido requisições restrição se senha ser servicio servidor serviço sesión sessão solicitud
    solicitudes soportado suportado tamanho tamaño tempo tiempo tiene trovata trovato usuario usuário valido valor
    válida válido ya è é`),
  'Polish, Turkish, Vietnamese and Indonesian': wordSet(`
    błąd brak bulunamadı ditemukan dostępu gagal geçersiz hata hợp istnieje jest już không lệ lỗi mevcut nie
    nieprawidłowy tại thấy tidak tìm tồn uprawnień zaten znaleziono`),
  Russian: wordSet(`
    авторизации в вас время выполнить для должен должно доступ доступа запрещён запрос запросов значение истёк к лимит
    много на найден найдена найдено не неверный невозможно недействителен недостаточно недоступен некорректный нет
    обязательно ожидания операции ошибка параметр поддерживается подключиться поле получить пользователь прав
    превышает превышен превышено при размер сервер сервис слишком соединение существует токен требуется у удалось уже
    файл формат`),
  Korean: wordSet(`
    값이 값입니다 권한 권한이 너무 다시 데이터 등록된 또는 만료되었습니다 많습니다 발생했습니다 사용
    서버 서버에 수 시간이 실패 실패했습니다 않는 않습니다 않았습니다 않은 않음 없습니다 없음 연결
    연결할 오류 오류가 올바르지 요청 요청이 유효하지 이미 인증 잘못된 접근 존재하는 존재하지 존재합니다
    지원하지 찾을 초과 초과되었습니다 초과했습니다 토큰이 파일 파일을 필수 필요합니다 한도를 합니다
    항목입니다 형식이 후`),
  'Chinese and Japanese': UNSPACED,
};

/** Also names, so with a capital they stay only at the start of a phrase: "Page not found", but not "user Page". */
export const NAMESAKES: ReadonlySet<string> = wordSet(`
  an bei blank block board book branch call campo can card cart champ da das de del der do down du el es fee feld
  field fields gift già groß host just kann key la large le les line link lock long muss new page para plan pool
  port post price pull push read reading root run ser server shell ship small space start stock tab tag to valor
  wert ya you`);

/** Each word as it is listed, in lower case, with a capital, and in capitals. Any other spelling is someone's choice. */
export function spellingsOf(word: string): string[] {
  return [word, word[0]!.toUpperCase() + word.slice(1), word.toUpperCase()];
}

export const SPELLINGS: () => ReadonlySet<string> = lazy(
  () => new Set(Object.values(VOCABULARY).flatMap((words) => [...words].flatMap(spellingsOf))),
);
