import { lazy } from '../privacy/lazy.js';
import { either } from './patterns.js';
import type { Wording } from './reason-wording.js';

/**
 * Each row has Chinese; Japanese and Korean; Russian; German and Dutch; and French, Spanish, Portuguese and Italian.
 * The commonest reasons also have Polish, Turkish, Vietnamese and Indonesian.
 * These are stems, so they need not end with a word.
 */
export const OTHER_LANGUAGES: () => Wording = lazy(() => [
  [
    'rate_limited',
    either([
      /频繁|頻繁|限流|频率|配额|額度|额度|余额不足|请求过多|(?:次数|调用|用量).{0,4}(?:超|用完|达|上限)/,
      /レート制限|クォータ|(?:リクエスト|回数|利用).{0,6}(?:多すぎ|上限|制限)|요청이 너무 많|(?:요청|호출|사용).{0,6}(?:한도|횟수|제한)|할당량/,
      /слишком (?:много запросов|част)|лимит\S* (?:\S+ )?запросов|квот/,
      /zu viele anfragen|(?:raten|anfrage|tages)limit|kontingent|te veel (?:verzoeken|aanvragen)/,
      /(?:trop de|demasiadas|muitas|troppe|l[ií]mite (?:\S+ )?d[ei]) (?:requêtes|solicit|peticion|requisi|richieste|ta[sx]a|uso|llamadas)|cuota|cota /,
    ]),
  ],
  [
    'unauthenticated',
    either([
      /未登[录錄入]|登[录錄入].{0,4}(?:过期|過期|失效|失败)|(?:重新|先)登[录錄入]|(?:[认認][证證]|鉴权|身份验证)失[败敗]|未授权|密码错误/,
      /(?:令牌|密钥|凭证|token|key) ?(?:已)?(?:无效|过期|失效|错误)|无效的 ?(?:令牌|密钥|token|api)/,
      /認証|ログイン|(?:トークン|キー|セッション).{0,8}(?:無効|期限)|인증|로그인|(?:토큰|세션|키).{0,6}(?:만료|유효하지)/,
      /не авторизован|аутентификац|(?:требуется|ошибка) авторизаци|(?:неверн|недействительн)\S+ (?:токен|парол|логин|ключ)|токен\S* (?:ист[её]к|недейств)/,
      /nicht (?:angemeldet|authentifiziert)|authentifi[zck]|anmeld(?:ung|edaten)|zugangsdaten|niet ingelogd/,
      /autenti[cz]a|credencia|credenziali|(?:contraseña|senha|mot de passe|passwort|password) (?:\S+ )?(?:incorre|inv[aá]lid|falsch|errat)|falsches passwort|identifiants|reconnecter|inici\w+ sesión/,
      /(?:token|jeton|sesión|sessão|sessione?|sitzung|api-schlüssel|(?:clé|clave|chave) (?:d[e'] ?)?api) (?:\S+ ){0,3}(?:expir|caduc|scadut|abgelaufen|inv[aá]lid|ungültig)/,
    ]),
  ],
  [
    'timeout',
    either([
      /超时|超時|逾時/,
      /タイムアウト|時間切れ|시간(?:이|을)? 초과|타임아웃/,
      /тайм-?аут|врем\S+ ожидания/,
      /zeitüberschreitung|zeitlimit|nicht rechtzeitig/,
      /(?:pas répondu|no respondió|não respondeu|non ha risposto) (?:à|a|in) t|délai (?:d'attente|dépassé|imparti)|tiempo (?:de espera|agotado|límite)|tempo (?:limite|esgotado|scaduto|de espera)/,
    ]),
  ],
  [
    'permission_denied',
    either([
      /[无無][权權]|[权權]限|拒绝访问|访问被拒|禁止|不允许/,
      /権限|アクセス.{0,4}(?:拒否|でき)|許可されて|권한|접근.{0,3}(?:거부|수 없)/,
      /нет (?:доступа|прав)|запрещ|отказано в доступе|недостаточно прав/,
      /verweigert|berechtig|kein(?:en)? zugriff|keine rechte|nicht erlaubt|geen (?:toegang|rechten)/,
      /brak (?:uprawnień|dostępu)|odmowa dostępu|yetki|erişim (?:reddedildi|engellendi)|không có quyền|akses ditolak/,
      /accès (?:refusé|interdit)|permission (?:refusée|non accordée)|droits? |(?:non|pas) autoris|(?:no|não|non) (?:está )?autoriz|denegad|negad[oa]|negato|permis(?:o|são|sões)|permess[oi]/,
    ]),
  ],
  [
    'unavailable',
    either([
      /[连連]接.{0,6}(?:失[败敗]|被拒|中断|断开)|[无無]法[连連][接線]|不可用|繁忙|网络(?:错误|异常)|维护/,
      /接続(?:でき|に失敗|エラー|が切)|メンテナンス|(?:一時的に|現在)利用でき|연결.{0,3}(?:실패|수 없)|점검|일시적/,
      /недоступ|не удалось (?:подключиться|соединиться|установить соединение)|ошибка (?:соединения|подключения|сети)|не отвечает/,
      /nicht (?:erreichbar|verfügbar)|keine verbindung|verbindung.{0,40}(?:fehlgeschlagen|abgelehnt|unterbrochen|nicht)|wartung|niet (?:bereikbaar|beschikbaar)/,
      /indispon[ií]|injoignable|(?:no|não|non|pas) (?:está |è )?(?:disponi|disponí|raggiung)|sobrecar|surcharg|sovraccaric|mantenimiento|manutenção|fora do ar/,
      /(?:impossib\w+(?: de se)?|no se p\w+|não foi possível(?: se)?) conn?e[ct]t|conn?ex\S+ (?:\S+ ){0,3}(?:rechazada|recusada|refusée|perd)|de conex/,
    ]),
  ],
  [
    'too_large',
    either([
      /[过過太][大长長多]|最大[长長]度|超[过出過].{0,12}(?:限|最大|[kmg]b|字)/,
      /(?:大き|長|多)すぎ|を超え|너무 (?:큽|깁|크|길|많)|(?:크기|용량|길이).{0,12}초과/,
      /слишком (?:больш|длинн|велик)|превыш/,
      /zu (?:groß|lang)|überschreitet|maximale (?:größe|länge)|te (?:groot|lang)/,
      /(?:trop|demasiado|muito|troppo) (?:grand|l[ou]ng|larg|volumineu)|(?:tamaño|tamanho) máximo|taille maximale|dépasse|excede|supera/,
    ]),
  ],
  [
    'conflict',
    either([
      /已(?:经|經)?存在|重[复複]|冲突|衝突|已被(?!删)/,
      /(?:既|すで)に|競合|他のユーザー|이미 |중복|충돌/,
      /уже |конфликт|уникальност/,
      /bereits|schon |konflikt|doppelte|gesperrt|vergeben|bestaat al/,
      /już istnieje|zaten (?:var|mevcut|kayıtlı)|đã tồn tại|sudah (?:ada|terdaftar)/,
      /déjà|conflit|conflicto|dupli(?:ca|qu)|(?:^| )(?:ya|já|già) |unicidad/,
    ]),
  ],
  [
    'bad_state',
    either([
      /未(?:初始化|连接|启动|配置|开启|启用|打开|就绪)|请先|尚未|当前状态|已关闭/,
      /(?:初期化|設定|接続|起動)(?:されて|して)いません|先に|状態|(?:초기화|설정|연결)되지|먼저|상태/,
      /не (?:инициализирован|настроен|запущен)|сначала/,
      /nicht (?:initialisiert|konfiguriert|geöffnet|gestartet)|zuerst|im status/,
      /(?:no|não|non|pas) (?:está |è |été )?(?:ini[ctz]iali[sz]|configur)|d'abord|primei?ro/,
    ]),
  ],
  [
    'not_found',
    either([
      /未找到|找不到|[没沒]有?找到|不存在|未查询到|查无|已被?删除/,
      /見つかり|見つから|存在しま?[せな]|찾을 수 없|찾지 못|존재하지 않/,
      /не найден|не существует|не удалось найти/,
      /nicht gefunden|kein.{0,60}gefunden|existiert nicht|nicht vorhanden|niet gevonden|bestaat niet/,
      /nie znaleziono|nie istnieje|bulunamadı|không (?:tìm thấy|tồn tại)|tidak ditemukan/,
      /introuvable|inconnu(?!e)|(?:non|pas|aucun.{0,40}) trouvé|n'existe pas|n(?:o|ão) (?:foi |se |fue |ha |pudo ){0,3}(?:encontr|existe)|inexist|non (?:trovat|esiste)/,
    ]),
  ],
  [
    'unsupported',
    either([
      /不支[持援]|未实现|[仅只]支持/,
      /サポート(?:されて|して)|対応していません|[未非]対応|지원(?:하지|되지) 않/,
      /не поддержива|неподдержива|не реализован/,
      /nicht (?:unterstützt|implementiert)|niet ondersteund/,
      /(?:non|pas) (?:è )?(?:prise? en charge|support)|n(?:o|ão) (?:es |está |é |se )?(?:s[ou]porta|compat[ií]|admit)/,
    ]),
  ],
  [
    'invalid_input',
    either([
      /[无無][效効]|缺少|不能为空|必[须須填]|(?:格式|参数|參數|语法).{0,4}(?:错误|錯誤|有误)|不正|不合法|非法/,
      /必要があります|(?:指定|入力|に)してください|正しくありません|유효하지 않|잘못된|필수|올바르지 않|입력해/,
      /неверн|некорректн|недопустим|неправильн|обязательн|синтаксис|долж[ен]|не указан/,
      /ungültig|erforderlich|fehlt|fehlend|pflichtfeld|falsche|muss |darf nicht|ongeldig|verplicht/,
      /nieprawidłow|wymagan|geçersiz|zorunlu|không hợp lệ|bắt buộc|tidak valid|wajib/,
      /invalide|requis|obligato|manquant|doit |inválid|n(?:o|ão) (?:es |é )?válid|obrigatóri|requerid|de[bv]e |falta|incorre[ct]|non (?:è )?valid|obbligatori|s[iy]nta(?:xis|xe)/,
    ]),
  ],
]);
