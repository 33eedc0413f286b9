// Scripts without capitals show a name by other signs: a surname's first character, a gap, or a word of address.

const HAN = '[\\u3400-\\u9fff々]';
const KANA = '[\\u3041-\\u30fa\\u30fc]';
const KATAKANA = '[\\u30a1-\\u30fa\\u30fc]';
const HANGUL = '[\\uac00-\\ud7a3]';
/** Hebrew, Arabic, the scripts of India, Thai and Georgian. */
const SPACED_LETTER = '[\\u05d0-\\u05ea\\u0620-\\u065f\\u066e-\\u06d3\\u0900-\\u0e4e\\u10d0-\\u10fa]';

const CHINESE_SURNAME =
  '(?:欧阳|歐陽|司马|司徒|上官|诸葛|慕容|皇甫|令狐|东方|夏侯|[王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林罗羅郑鄭梁谢謝宋唐许許韩韓' +
  '冯馮邓鄧曹彭曾肖萧蕭田董袁潘于蒋蔣蔡余杜叶葉程苏蘇魏吕呂丁沈姚卢盧姜崔钟鍾谭譚陆陸汪范金石廖贾賈夏韦韋傅方白邹鄒孟熊秦邱江尹薛闫阎段雷' +
  '侯龙龍史陶黎贺賀顾顧毛郝龚邵钱錢严嚴覃武戴莫孔汤湯温康施牛樊葛邢齐易乔伍庞颜倪庄莊聂章鲁岳翟殷詹申耿兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童' +
  '凌毕季裴霍涂苗谷盛曲翁冉骆蓝游辛靳柴蒙鲍华喻祁蒲滕屈饶牟艾穆卓古吉缪赖賴洪高任])';
/** Most Japanese surnames have one of these among their first two characters. */
const JAPANESE_SURNAME = `(?:五十嵐|${HAN}?[田藤山木川井村野本原島嶋林松沢澤橋崎岡口谷池森浦宮辺邊部瀬尾塚久吉石竹菊杉])`;
const KOREAN_SURNAME =
  '(?:남궁|제갈|선우|황보|독고|사공|서문|[김이박최정강조윤장임한오서신권황안송전홍유류고문양손배백허남심노하곽성차주우구민나진엄채원천방공현함변염여추])';
/** How words for states, grades and places end. */
const WORD_END =
  /[级級度务務式法化率性态態型类類额額费費价價期间間部品色单單会會所案件险險端序]$|(?:중|료|됨|함|기|청|소|인|불|패)$/;

const WHOLE_NAME = new RegExp(
  `^(?:${[
    `${CHINESE_SURNAME} ?${HAN}{1,2}`,
    `${JAPANESE_SURNAME}(?:${HAN}{1,3}|${HAN}{0,2}${KANA}{2,4})|${HAN}[田藤山木川井村野原島橋崎岡]`,
    `${HAN}{1,4}[ \\u3000](?:${HAN}|${KANA}){1,4}`,
    `${KANA}{2,8}[ \\u3000]${KANA}{2,8}|${KATAKANA}{2,8}(?:・${KATAKANA}{2,10}){1,2}|${HAN}{1,6}(?:·${HAN}{1,6}){1,2}`,
    `${KOREAN_SURNAME} ?${HANGUL}{2}`,
    `${SPACED_LETTER}{2,20}(?: ${SPACED_LETTER}{2,20}){1,3}`,
  ].join('|')})$`,
);

/** A name with a word of address after it. */
export const ADDRESSED_NAME = new RegExp(
  `(?:${HAN}|${KATAKANA}|${HANGUL}){1,6} ?(?:さん|さま|ちゃん|くん|(?<![仕同多模客])様|殿|先生|女士|小姐|老师|님|씨)`,
  'g',
);

/** A run of these scripts, with the gaps that a name may have. */
const LETTER = `(?:${HAN}|${KANA}|${HANGUL}|${SPACED_LETTER})`;
export const CASELESS_RUN = new RegExp(`${LETTER}+(?:[ \\u3000・·]${LETTER}+){0,3}`, 'g');

export function isCaselessName(run: string): boolean {
  return WHOLE_NAME.test(run) && !WORD_END.test(run);
}
