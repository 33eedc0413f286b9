import { wordSet } from './patterns.js';

/** Written without spaces, so they are looked for inside a run of text. */
export const UNSPACED: ReadonlySet<string> = wordSet(`
  上限 不可用 不存在 不支持 不能为空 不足 参数 失败 已存在 找不到 文件 无效 无法 服务 未找到 权限 格式 没有 登录 缺少 请先 请求
  调用 超时 超过 过期 连接 错误 长度 限制 频繁
  ありません エラー タイムアウト できません ファイル リクエスト 失敗 存在 対応していません 形式 必要 必須 指定 接続 既に 権限 無効
  見つかりません 認証 超えて`);

/**
 * The only words that an outline may hold, by what they do in an error. docs/failures.md lists them. None may say
 * anything about a person: no given name, place, illness, faith, kin, trait or calling.
 */
export const VOCABULARY: Readonly<Record<string, ReadonlySet<string>>> = {
  'Small words': wordSet(`
    a after again all already also an and another any are as at be because been before being between both but by can
    cannot could did do does due during either for from has have if in into is it its least longer more most must neither
    no non none nor not nothing of on once one only or other out outside over per please same should since still such than
    that the there this to too try under until up was were when while with within without would yet you your
    aren't can't couldn't didn't doesn't don't hasn't isn't wasn't`),
  'What went wrong': wordSet(`
    aborted ambiguous complex down panicked bad blocked broken busy canceled cancelled closed conflict conflicts corrupt crashed deadlock denied
    deprecated detached disconnected duplicate empty error errors exceed exceeded exceeds exception exhausted exited
    expired fail failed failure fatal forbidden illegal incorrect insufficient invalid large locked long lost malformed
    many mismatch missing nil null overloaded panic refused rejected reset revoked stale terminated throttled timed
    timeout unable unauthenticated unauthorized unavailable undefined unexpected unexpectedly unknown unprocessable
    unreachable unrecognized unsupported violates violation wrong`),
  'What was expected': wordSet(`
    accessible active allowed authenticated authorized available callable configured connected current defined enabled
    enough exact exist exists expected found implemented initialized installed internal iterable logged match matches
    matching maximum minimum multiple permitted provided ready received required requires running specified subscriptable
    support supported temporarily unique valid visible`),
  'What was tried': wordSet(`
    accept access add apply call calling click commit connect convert create creating decode delete deleted deleting download
    edit execute executing execution fetch fetching find get getting hang insert list listing load locate merge modified
    move navigate occurred open parse parsing perform process processing provide query reach reached read reading refund
    refunded remove rename requested resolve retrieve retrieving retry returned run save search searching send set start
    update updating upload use validating validation verify wait waiting write writing`),
  'What it was about': wordSet(`
    account action address api argument arguments array attribute authentication authorization body boolean branch
    browser bucket bytes cache certificate channel character characters client code collection column command
    configuration connection constraint container content context credentials credits cursor data database date deadline
    destination directories directory disk document element end endpoint exit entity entry environment event expression field
    fields file files filter folder format function gateway header host http id index input integer issue item json key
    length limit line lock memory message method mode module name namespace network node number object operation option
    order output page parameter parameters path pattern payload permission permissions pod pointer policy project prompt
    properties property quota range rate record ref reference relation repository request requests resource response
    result results row rows schema scope scopes seconds selector server service session sheet size snapshot socket source
    space sql stack state statement status string syntax tab table target task text time timestamp timezone token tokens
    tool transaction type uri url user value values variable version workspace`),
  'Classes of error': wordSet(`
    AssertionError AttributeError ConnectError ConnectTimeout ConnectionError FileNotFoundError IndexError KeyError
    NameError NoneType NullPointerException PermissionError RangeError ReadTimeout ReferenceError RuntimeError
    SyntaxError TimeoutError TypeError ValidationError ValueError`),
  German: wordSet(`
    abgelaufen anfragen berechtigung bereits datei erforderlich erreichbar existiert fehler fehlgeschlagen fehlt gefunden
    ist keine nicht ungültig ungültige ungültiger unterstützt verbindung verweigert viele vorhanden wurde
    zeitüberschreitung zu zugriff`),
  French: wordSet(`
    accès aucun connexion déjà délai dépassé droits échec erreur est existe expiré fichier impossible indisponible
    introuvable invalide n'est n'existe obligatoire pas refusé requêtes trop`),
  'Spanish, Portuguese and Italian': wordSet(`
    acceso acesso agotado archivo arquivo campo conexão conexión demasiadas denegado disponible encontrada encontrado
    encontró erro errore esgotado esiste espera está excedido expirado falha foi già indisponível inválida inválido já
    limite límite não negado obligatorio obrigatório permiso permissão pudo requisições se servicio serviço solicitudes
    tiempo trovato valido válido ya`),
  Russian: wordSet(`
    авторизации время доступ доступа запрещён запросов истёк лимит много найден найдена найдено не неверный недоступен
    недостаточно нет ожидания ошибка поддерживается прав превышает превышен превышено размер сервер сервис слишком
    существует токен удалось уже файл формат`),
  Korean: wordSet(`
    권한이 너무 만료되었습니다 많습니다 수 시간이 실패 실패했습니다 않습니다 않은 없습니다 오류 올바르지 요청 요청이 유효하지 이미
    인증 존재합니다 지원하지 찾을 초과되었습니다 초과했습니다 필수 필요합니다 형식이`),
  'Chinese and Japanese': UNSPACED,
};

/** Also names, so with a capital they stay only at the start of a phrase: "Page not found", but not "user Page". */
export const NAMESAKES: ReadonlySet<string> = wordSet(`
  an branch call campo can do down field fields già host key large line lock long page read reading run server space start tab to ya you`);
