// Written so that RE2 reads them too.

const NUMBER = '\\d{1,5}[A-Za-z]?';
const NAME = "[A-ZÀ-ÞĀ-žА-Я][A-Za-zÀ-žа-я.'’-]{0,24}";
const LINK = '(?:d[aeiou]s?|del|della|l[ae]s?|los|el)';

const ENGLISH_TYPE =
  'Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Boulevard|Blvd|Terrace|Crescent|Court|Ct|Place|Square|Way|Close|Row|Mews|Grove|Gardens|Parkway|Highway|Circle|Quay|Walk|Dr';
const ENGLISH = `\\b${NUMBER},? (?:(?:${NAME}|\\d{1,3}(?:st|nd|rd|th)) ){1,3}(?:${ENGLISH_TYPE}|${ENGLISH_TYPE.toUpperCase()})\\b`;
const ENGLISH_LOWER_CASE = `\\b${NUMBER} (?:[a-z]{3,20} ){1,2}(?:street|road|avenue|boulevard)\\b`;
/** `Drive` is also a product's last word, so it takes a house number of two digits. */
const DRIVE = `\\b\\d{2,5} (?:${NAME} ){1,3}Drive\\b`;
/** The type ends the street's name, and the number follows. */
const GERMANIC = `(?:${NAME} ?)(?:[Ss]tra(?:ße|sse)|[Ss]tr\\.|[Ww]eg|[Pp]latz|[Gg]asse|[Aa]llee|straat|laan|gracht|plein|gatan|vägen|vej|gade|veien|katu) ${NUMBER}\\b`;
const ROMANCE_TYPE =
  '(?:Rue|Avenue|Boulevard|Chemin|Impasse|Calle|Avenida|Avda\\.|Av\\.|Carrer|Paseo|Plaza|Via|Viale|Corso|Piazza|Rua|Travessa|[Uu]l\\.)';
const ROMANCE = `\\b${ROMANCE_TYPE} (?:(?:${LINK} ){0,2}${NAME},? ){1,4}${NUMBER}\\b`;
const FRENCH = `\\b\\d{1,4}(?: ?bis)?,? (?:[Rr]ue|[Aa]venue|[Bb]oulevard|[Cc]hemin|[Ii]mpasse|[Aa]llée|[Qq]uai) [^,\\n]{2,40}`;
const CYRILLIC = '(?:ул\\.|улица|проспект|пр-т|вул\\.) ?[^\\n]{2,40}';
const EAST_ASIAN =
  '[一-鿿]{0,20}(?:[路街道巷弄] ?\\d{1,5} ?[号號]|[\\d一-十]{1,2}丁目[\\d番号-]{0,12}|[市区町村][一-鿿]{0,8}\\d{1,4}(?:-\\d{1,4}|番地))|' +
  '[가-힣]{1,12}(?:로|길) ?\\d{1,4}';
const POSTCODE =
  '\\b(?:[A-Z]{1,2}\\d[A-Z\\d]? \\d[ABD-HJLNP-UW-Z]{2}|[A-Z]\\d[A-Z] \\d[A-Z]\\d)\\b|〒 ?\\d{3}-?\\d{4}|P\\.? ?O\\.? Box \\d+';

export const STREET: string = [
  ENGLISH,
  ENGLISH_LOWER_CASE,
  DRIVE,
  GERMANIC,
  ROMANCE,
  FRENCH,
  CYRILLIC,
  EAST_ASIAN,
  POSTCODE,
].join('|');
export const STREET_HINT: RegExp = /\d[A-Za-z]?,? [A-Za-z\d]|[A-Za-zÀ-ž.,] \d|[а-я一-鿿가-힣〒]/;
