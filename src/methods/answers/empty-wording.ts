import { compiled, either } from './patterns.js';

export const LONGEST_EMPTY_ANSWER = 600;

/** Every wording below has one of these, and most answers have none. */
const WORTH_A_LOOK =
  /(?:\b|_)(?:no|any|anything|0|geen|brak|pas|none|nothing|nil|zero|empty|kein\w*|aucun\w*|ning\w+|nenhum\w*|nessun\w*|sin|sem)\b|\[\]|^<\w|[^\0-\x7f]/i;
const DECORATION = /^[^\p{L}\p{N}]+|[*_`]+/gu;

const NONE_FOUND = either(
  [
    /^(?:sorry, |there (?:are|is|were) (?:currently )?|you have |(?:i |we )?found )?no (?:\S+ ){0,6}?(?:found|returned|match(?:es|ed|ing)?|available|exists?|recorded|scheduled|stored|yet|to (?:display|show|list))\b/,
    /^(?:there (?:are|is|were) (?:currently )?|you have |(?:i |we )?found )?no (?:[\w-]+ ){0,2}(?:[\w-]+s|data|output|content|history|result)(?:[.!)>\]]|$| (?:in|for|on|with|from|at|between|within|under|that) )/,
    /^(?:there (?:are|is|were)|you have) (?:currently )?(?:no|0) (?!longer|need)|^there (?:are|is)(?: not|n't) any |^no (?:[\w-]+ ){0,2}[a-z]+[^\Ws]s (?:[^\s.]+ ){0,6}[^\s.]+\.?$/,
    /^(?:\S+ ){1,5}?(?:do|does) ?(?:not|n't) (?:have|contain) any \w/,
    /^(?:found|returned|returning|showing|retrieved|listed|got) (?:0|zero) [a-z]|^total: 0 [a-z]+$|^(?:0|zero) (?:[\w()]+ ){0,2}(?:found|returned|matched|results?|rows|matches|items|records|hits)\b/,
    /^(?:\S+ ){1,8}?(?:returned|resulted in|yielded|matched|found|produced) (?:0|no|zero|an empty) (?:\w+ )?(?:[a-z]+s|data|output|result|list)\b/,
    /^(?:\S+ ){1,4}?(?:has|contains) (?:0|no) (?:[a-z]+s|data)(?: yet)?\.?$/,
    /^(?:\S+ ){0,8}?(?:did not|didn't|does not) (?:match|return|find|yield) any|^(?:sorry, )?(?:i |we )?(?:could not|couldn't|unable to) find any(?:thing)?/,
    /^nothing (?:was )?(?:found|matche[sd]|scheduled|planned|here|to (?:show|display|list))|^(?:none|nil|empty)(?: found| set| list(?: or set)?| array| dataframe| results?| directory| response)?(?:[.)>\]]|$| \()/,
    /^(?:\S+ ){0,4}?(?:is|are) (?:currently )?empty(?:[.!]|$| or )/,
    /^(?:total )?(?:results|matches|hits)(?: found)?: (?:0|none)\b|^(?:\w+ ){1,3}\(0(?: \w+)?\):?$/,
  ],
  'i',
);
const NONE_FOUND_ABROAD = either(
  [
    /^(?:.{0,6}(?:抱歉|完成|成功)[，,。])?[^，,。]{0,30}(?:未(?:找|查询|搜索|检索|查)到|[没沒]有(?:找到|查询到|搜索到|匹配|相关|符合)|找不到(?:任何|相关|符合)|[暂暫][无無]|[无無](?:结果|結果|数据|匹配)|找到 ?0 ?[条个個]|结果为空)/,
    /^[^。]{0,60}(?:見つかりません|(?:結果|データ|該当.{0,20})[はが]ありません|該当なし|(?<!\d)0 ?件|(?:결과|데이터|항목|내역)[가이] 없|찾지 못했)/,
    /^(?:.{0,60} )?ничего не найдено|^(?:\S+ ){0,5}?не найден[оы]|^нет (?:результатов|данных|записей)/,
    /^(?:es wurden )?keine? (?:\S+ ){0,6}?(?:gefunden|vorhanden|ergebnisse|treffer)|^aucune? (?:\S+ ){0,5}?(?:résultat|trouvé|correspond|donnée)/,
    /^geen (?:\S+ ){0,4}?(?:gevonden|resultaten)|^brak (?:wyników|danych)|^(?:\S+ ){0,3}bulunamadı|^pas de (?:résultat|données)/,
    /^no (?:se (?:encontr|han? encontrado)|hay )|^(?:sin|sem) resultados|^não (?:foram encontrad|há )|^(?:nenhuma?|ningun[ao]?|ningún|nessun[ao]?) (?:\S+ ){0,4}?(?:encontrad|r[ei]sulta|trovat)/,
  ],
  'i',
);
/** That there is none of these is good news, or an acknowledgement. */
const GOOD_NEWS = either(
  [
    /\b(?:no|0|zero|any) (?:[\w-]+ ){0,2}?(?:errors?|warnings?|problems?|changes?|conflicts?|vulnerabilit\w+|violations?|differences?|failures?|updates?|actions?|duplicates?|invalid|diagnostics|threats?|secrets|anomalies|delays?|disruptions?|worries|thanks)\b/,
    /\b(?:no|0) (?:[\w-]+ ){0,2}?issues\b(?!.*\b(?:match|for |assigned|query|search|project|repo|filter|criteria|sprint|with ))/,
    /\b(?:affected|deleted|updated|modified|removed|inserted|created|cleared|saved|passed|now)\b(?! (?:after|before|since|by|in|between|[a-z]+s)\b)|\bsuccess(?!.*\bno (?:results|rows|data))/,
    /\b(?:needed|required|necessary|expected|changed|sent|harmed|allowed|provided|specified|given)\b(?! (?:\w+ )?(?:criteria|query|filters?|range|period|dates?|to|by|from|in)\b)(?<!(?:the|your) \w+)/,
    /\b(?:was|were) (?!returned|matched|retrieved|recorded|located|listed|scheduled)\w+ed\b/,
    /错误|异常|失败|エラー|fehler|erreur|errores|erros|ошиб/,
  ],
  'i',
);
/** Without one of these a tool cannot work, so it is a failure. */
export const NO_MEANS =
  /^no (?:\w+ )?(?:api key|(?:access |auth )?token|credentials|permission|access|connection|session)\b/i;
/** How a tool that counts gives its figure. */
const A_COUNT = /^found 0 \w+ in (?:the )?(?:collection|table)\b/i;
/** `[]`, perhaps with a label for results; or one element of XML with nothing in it. */
const EMPTY_VALUE =
  /^(?:(?:[\w ]{0,30}(?:results?|items|rows|matches|records|data|found)): ?)?\[\]$|^<(\w+s)(?: ?\/>|><\/\1>)$/i;
const SEARCH_WAS_RUN = /^(?:the )?(?:search|query)(?:ed)? [^.:]{1,80}[.:,] (?:but )?(?=\S)/i;
const CITED = /"[^"]*"|(?<!\w)'[^']*'|“[^”]*”/g;

const HEADING = /^#+ |^\*\*[^*]+\*\*:?$|:$|^[-=_*`]{3,}\w*$/;
const ABOUT_THE_SEARCH =
  /^\W*(?:\w+ )?(?:search\w*|query|pattern|filters?|columns|index|runtime|took|(?:total|showing|results?)(?!\D*[1-9])|page\W+\d|status\W+(?:complete|success|ok))/i;
/** The other members of a list that Kubernetes prints as YAML. */
const LIST_PREAMBLE = /^(?:apiVersion|kind|metadata|resourceVersion):/;
const ADVICE =
  /^\W*(?:try|tips?|hints?|suggestions?|note|you (?:can|may|might|could)|please|consider|check|make sure|use|this (?:could|may|might|can)|possible|to \w+)\b|^[请建]/i;

function statesNone(line: string): boolean {
  if (EMPTY_VALUE.test(line)) return true;
  const words = line.replace(CITED, '…').replace(DECORATION, '').replace(SEARCH_WAS_RUN, '');
  if (!compiled(NONE_FOUND).test(words) && !compiled(NONE_FOUND_ABROAD).test(words)) return false;
  return !compiled(GOOD_NEWS).test(words) && !A_COUNT.test(words) && !NO_MEANS.test(words);
}

const isPreamble = (line: string): boolean => ABOUT_THE_SEARCH.test(line) || LIST_PREAMBLE.test(line);

export const linesOf = (text: string): string[] =>
  text
    .split(/\r?\n/)
    .map((line) => line.trim())
    .filter(Boolean);

/** A short answer that says "none", with only a heading or the search before that, and only advice after. */
export function saysNothingFound(text: string): boolean {
  if (text.length > LONGEST_EMPTY_ANSWER || !WORTH_A_LOOK.test(text)) return false;
  const lines = linesOf(text);
  for (const [index, line] of lines.entries()) {
    const next = lines[index + 1];
    const endsHere = next === undefined || ADVICE.test(next) || isPreamble(next) || statesNone(next);
    if (endsHere && statesNone(line)) return true;
    if (!HEADING.test(line) && !isPreamble(line)) return false;
  }
  return false;
}
