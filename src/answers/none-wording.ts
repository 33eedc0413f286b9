import { compiled, either, inOrder } from './patterns.js';

const DECORATION = /^[^\p{L}\p{N}]+|[*`]+|(?<!\w)_+|_+(?!\w)|\(s\)|[\s\p{Extended_Pictographic}\uFE0F]{1,8}$/gu;
const CITED = /"[^"]*"|(?<!\w)'[^']*'|“[^”]*”|„[^“]*“|«[^»]*»|「[^」]*」|`[^`]*[^`\d][^`]*`/g;
/** Words that may come before the statement: an apology, a label for results, or that the search was run. */
const LEAD_IN = either(
  [
    /^(?:(?:i'm |i am )?sorry|unfortunately|hmm|oops|currently|it (?:looks like|seems|appears)(?: that)?)[,.!]? (?:but )?/,
    /^(?:info|notice|note|warning|results?|output|response|ok|done|n\/a)(?:[\]:.]+| -) /,
    /^(?:\S+ ){0,3}?(?:search|quer[iy]|look(?:ed|up)|scanned|checked|results (?:for|of|from))[^.:,;]{0,80}?(?:[.:,;!]| [-–—]| (?=but|and)) ?(?:but |and )?(?=[^\s\d]|0 )/,
  ],
  'i',
);

const THERE_IS_NO =
  /^(?:there(?:'s| are| is| were| was) |you(?:'ve got| have| currently have) |(?:i |we )?found )?(?:currently )?no /;
const NONE_FOUND = either(
  [
    inOrder([
      THERE_IS_NO,
      either([
        /(?:[^\s.]+ |\S+\.\S+ ){0,8}?(?:found|returned|retrieved|located|match(?:es|ed|ing)?|meets?|named|available|exists?|recorded|scheduled|stored|registered|indexed|logged|listed|defined|yet|to (?:display|show|list|report))\b/,
        /(?:[\w-]+ ){0,3}(?:[\w-]+s|data|output|content|history|result|activity|information|info|mail|text|documentation|news|people|children|media|availability|one|record|entry|hit)(?:[.!:)>\]]|$| [-–—(]| (?:in|for|on|with|from|at|between|within|under|that|near|since|during|named|containing|today|tomorrow|this|here) ?\b)/,
        /(?:[\w-]+ ){0,2}[a-z]+[^\Ws]s (?:[^\s.]+ ){0,6}[^\s.]+(?:\.?$|\. (?:try|use|create|add|run|call) )/,
      ]),
    ]),
    /^(?:there (?:are|were)|you (?:currently )?have) (?:currently )?(?:no|0) (?!longer|need)|^there (?:are|is|were)(?: not|n't) any /,
    /^(?:\S+ ){1,5}?(?:do|does|have|has) ?(?:not|n't) (?:appear to |seem to )?(?:have|contain|got|\w+ed|belong to|be a member of) any(?: \w|thing)/,
    /^(?:successfully )?(?:found|returned|returning|reading|showing|displaying|retrieved|fetched|loaded|listed|listing|got) (?:a total of )?(?:0|zero) [a-z]/,
    /^(?:0|zero) (?:[\w-]+ ){0,3}(?:found|returned|match\w*|results?|rows?|items|records|hits|entries|documents|total)\b|^0 (?!(?:second|minute|hour|day|week|month|year|byte|degree|point|step)s)[a-z]+s(?:[.:]?$| (?:for|in) )|\b0(?:-0)? of 0\b/,
    /^(?:\S+ ){1,10}?(?:returned|resulted in|yielded|matched|matches|found|produced|gave|turned up|came back with) (?:(?:0|no|zero|an empty) (?:\w+ ){0,2}(?:[a-z]+s|data|output|result|list|set|response)\b|nothing|empty)/,
    /^(?:\S+ ){1,5}?(?:has|have|contains) (?:0|no) (?:(?:open|active|pending|upcoming|unread|recent|matching|public|\w+ed) )?(?:[a-z]+(?: requests)?(?<=s)|data|content|history|children)(?: yet)?(?:\.?$| (?:in|for|matching|scheduled|assigned|today)\b)/,
    /^(?:\S+ ){0,8}?(?:did not|didn't|does not|doesn't) (?:match|return|find|yield|produce|turn up) (?:any|results|a match)/,
    /^(?:i |we )?(?:could not|couldn't|can't|cannot|(?:was |were |am )?unable to|(?:was|were)(?: not|n't) able to) (?:find|locate) (?:any|results|matches|(?:a )?match|relevant)/,
    /^(?:there(?:'s| is) )?(?:nothing|nobody) (?:(?:was|is|has been) )?(?:currently )?(?:found|returned|match\w*|scheduled|planned|due|here|new|stored|playing|(?:in|on) (?:the|your|this)|for |to (?:show|display|list|report))/,
    /^(?:none|nil|nothing|empty)(?: found| set| list(?: or set)?| array| dataframe| results?(?: set)?| directory| folder| response| table| file)?(?:[.)>\]]|$| \()|^none of the (?:\w+ ){1,3}match/,
    /^(?:\S+ ){0,6}?(?:is|are|was) (?:currently )?empty(?:[.!]|$| or | [-–—(]| for )/,
    /^(?:total |matching |search |number of )?(?:(?:results|matches|hits|rows|records|items|entries)(?: count)?|(?:\w+ )?(?:found|returned))(?: for [^:]+)?: \(?(?:0|none)\b(?![.,]\d)/,
    /^(?:total: )?(?:(?:, | and )?0 (?:files|directories|folders|items|entries|objects)){2,4}\.?$/,
    /^total (?:messages|requests|files|events): 0(?: \((?:\w+: 0(?:, )?){1,4}\))?$/,
    /^total(?: [a-z]+s)?: 0 [a-z]+s$|^[^:()]{1,80} \((?:0|none|empty)(?: \w+){0,2}\):?$|^[^:]{1,80}: (?:\((?:empty|none)\)|0 (?:results|matches|hits|rows|items|found)\.?|no (?:results|matches)(?: found)?\.?|none found\.?)$/,
  ],
  'i',
);
/** By the word for "no" in each language, with a word for finding or being there. */
const NONE_FOUND_ABROAD = either(
  [
    // Chinese
    /^(?:.{0,10}(?:抱歉|完成|成功|结果|結果)[，,。：:] ?)?[^，,。]{0,40}(?:[未没沒]有?能?(?:找|查[询詢]|搜[索尋]?|[检檢]索|查|匹配|[获獲]取)到|[没沒]有(?:任何|匹配|相[关關]|符合|可用|更多)|未[^，,。]{1,4}任何|找不到(?:任何|相[关關]|符合)|[暂暫尚查][无無]|[无無](?:[结結]果|数据|資料|匹配|记录|相关)|(?:[到共有回]|共计) ?0 ?[条个個筆项篇]|(?<!不能|不可|不得)[为為]空|[没沒]有[^，,。]{0,8}(?:数据|资料|记录|结果|任务|文件|消息|日程|订单))/,
    // Japanese and Korean
    /^(?:検索[^。]{0,10}。)?[^。]{0,60}(?:見つかりません|[はが](?:まだ)?(?:ありません|ございません|登録されていません)|該当.{0,10}(?:なし|存在しません)|(?<!\d)0 ?[件건]|は空です)/,
    /^[^.]{0,60}(?:(?<!수)[가이은는] 없(?:습니다|어요|음)|(?:결과|데이터|내역) 없음|찾지 못했|(?:결과|항목|데이터)[를을] 찾을 수 없|비어 ?있)/,
    // Russian and Ukrainian
    /^(?:[^.]{0,60} )?(?:ничего не (?:найдено|нашлось)|(?:нічого )?не знайдено|не найден[оы]|не дал результат|отсутствуют|пуст[аоы]?(?:\.|$))|^(?:у вас )?(?:пока )?нет \S|^(?:\S+ ){1,3}нет\.?$|^найдено:? 0 /,
    // German, Dutch and Scandinavian
    /^(?:[^\s.,]+ ){0,6}?(?:keine?n?|nichts|geen|niets|inga|ingen|0) (?:\S+ ){0,8}?(?:gefunden|vorhanden|verfügbar|geplant|ergebnis|treffer|einträge|daten|gevonden|resulta|beschikbaar|hittades|träffar|funnet|fundet)/,
    /^(?:es gibt |sie haben |du hast |er zijn )?(?:keine|geen) [^.,]{1,50}\.?$|^(?:\S+ ){1,4}(?:ist leer|is leeg)/,
    // French, Spanish, Portuguese and Italian
    /^aucune? [^.,]{1,80}(?:\.|$)|^(?:\S+ ){1,8}aucun résultat|^0 résultat|^il n'y a pas d[e']|^pas de (?:résultat|données)|^il n'y a aucun|^(?:je n'ai|nous n'avons) trouvé aucun/,
    /^(?:[^.,]{1,50}, )?(?:no (?:se (?:encontr|han? encontrado|hallaron|obtuvieron)|hay |tienes? \S+s\b|existen|encontré)|não (?:fo(?:i|ram) encontrad|há |existem|encontr(?:ei|amos))|non (?:ci sono|sono stat[ie] trovat|ho trovato))/,
    /^(?:sin|sem) (?:resultados|da[dt]os|registros|coincidencias)|^(?:nenhuma?|ningun[ao]?|ningún|nessun[ao']?) ?(?:\S+ ){0,5}?(?:encontrad|r[ei]sulta|trovat|dispon|cadastrad|registr|coincid|corr[ei]spond|agendad)/,
    /^(?:\S+ ){1,6}(?:no|não|non) (?:\S+ ){1,2}(?:ningún |nenhum |alcun )?r[ei]sulta|^(?:\S+ ){1,5}(?:est vide|está va[cz][ií][ao]|è vuot[ao])/,
    // Polish, Czech, Turkish, Vietnamese, Indonesian, Thai and Arabic
    /^brak (?!dostępu|uprawnień|połączenia)|^nie znaleziono|^(?:nebyly nalezeny )?žádné|^(?:\S+ ){0,6}(?:bulunamadı|sonuç yok)/,
    /^không (?:tìm thấy|có (?!quyền))|^tidak (?:ada|ditemukan)|^ไม่พบ|^(?:لا توجد|لم يتم العثور)/,
  ],
  'i',
);
/** A heading or a label over which "none" is good news. */
export const GOOD_TO_LACK =
  /^\W*(?:\w+ )?(?:errors?|warnings?|problems?|conflicts?|vulnerabilities|violations?|failures?|failed|changes|diagnostics)(?: found)?(?:\W*$|:| \()/i;
/** That there is none of these is good news, or an acknowledgement. */
const GOOD_NEWS = either(
  [
    /\b(?:no|0|zero|any) (?:[\w-]+ ){0,2}?(?:errors?|warnings?|problems?|changes?|conflicts?|vulnerabilit\w+|violations?|differences?|failures?|updates?|actions?|duplicates?|invalid|diagnostics|threats?|secrets|anomalies|delays?|disruptions?|worries|thanks|leaks|regressions|typos|mistakes|outdated|broken|drift|restrictions|limits|malware|viruses|charges|fees)\b/,
    /\b(?:healthy|looks? good|all (?:good|clear)|up.to.date)\b|^no \w+ failed/,
    /\b(?:no|0) (?:[\w-]+ ){0,2}?issues\b(?!.*\b(?:match|for |assigned|query|search|project|repo|filter|criteria|sprint|with |jql))(?<!(?:open|closed|matching|unresolved|jira|github) issues)/,
    GOOD_TO_LACK,
    /\b(?:affected|deleted|updated|modified|removed|inserted|created|cleared|saved|passed|now)\b(?! (?:after|before|since|by|in|between|yet|[a-z]+s)\b)(?<!(?:no|any) \w+|right now)/,
    /\bsuccess(?!.*\b(?:no|0) (?:results|rows|data|records|match)|fully \w+ 0 )/,
    /\b(?:needed|required|necessary|expected|changed|sent|harmed|allowed|provided|specified|given)\b(?! (?:\w+ )?(?:criteria|query|filters?|range|period|dates?|to|by|from|in)\b)(?<!(?:the|your|no) \w+)/,
    /\b(?:was|were) (?!returned|matched|retrieved|recorded|located|listed|scheduled)\w+ed\b/,
    /[错錯][误誤]|异常|失[败敗]|冲突|问题|漏洞|变[更化]|エラー|問題|変更|競合|必要|異常|오류|문제|변경|충돌|필요/,
    /fehler|erreur|\berr(?:or[ei]s?|os?)\b|\bfout|błęd|probl[eè]m[aei]?\b|konflikt|confli[ct]t?o?\b|änderung|wijziging|modifica|requise|nécessaire|erforderlich|nötig|cambios|alteraç|ошиб|проблем|изменени|конфликт/,
  ],
  'i',
);
/** Something is offered in place of what was asked for. */
const FOUND_OTHERS =
  /\b(?:but|however),? (?:\S+ ){0,3}?(?:[1-9]|here|similar|these)|\bhere (?:are|is)\b|\b(?:showing|closest|nearest)\b(?! (?:\w+ )?0)/i;
/** Without one of these a tool cannot work, so it is a failure. */
export const NO_MEANS = either(
  [
    /^no (?:\w+ ){0,2}(?:api key|(?:access |auth )?token|credentials|permission|access|connection|session)\b/,
    /^no (?:\w+ ){1,2}(?:(?:is|was) )?(?:currently )?(?:provided|specified|given|selected|loaded)(?:[.,]|$)(?<![^ia]s \w+\.?)/,
    /^.{0,20}(?:[权權]限|権限|권한)|^(?:нет (?:доступа|прав|соединения|подключения)|keine (?:berechtigung|verbindung)|geen toegang|no tienes? permisos?)/,
  ],
  'i',
);
/** How a tool that counts gives its figure. */
const A_COUNT = /^found 0 \w+ in (?:the )?(?:collection|table)\b/i;
/** What follows the statement is advice, whose words ("the page was deleted") do not make it good news. */
const LATER_SENTENCES = /(?<=[a-z…]{2}[.!] |。)(?!.*(?:passed|clean|looks? good|up to date)).*/i;

const isWorded = (words: string): boolean =>
  compiled(NONE_FOUND).test(words) || compiled(NONE_FOUND_ABROAD).test(words);

/** A line that says that nothing was found. */
export function statesNone(line: string): boolean {
  const whole = line.replaceAll('’', "'").replace(CITED, '…').replace(DECORATION, '');
  const readings = LEAD_IN.test(whole) ? [whole.replace(LEAD_IN, '').replace(DECORATION, ''), whole] : [whole];
  const words = readings.find(isWorded);
  if (words === undefined || FOUND_OTHERS.test(words) || A_COUNT.test(words) || NO_MEANS.test(words)) return false;
  const statement = words.replace(LATER_SENTENCES, '');
  return !compiled(GOOD_NEWS).test(isWorded(statement.trim()) ? statement : words);
}
