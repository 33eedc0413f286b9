// Programs that take a password after a flag of one letter, which says nothing by itself. RE2 reads PASSWORD_FLAG too.

const FLAGS: readonly (readonly [programs: string, flag: string])[] = [
  ['mysql|mariadb|sshpass|7z|(?:un)?rar\\b', '-p'],
  ['sshpass|mongo|login|cqlsh|cypher-shell|user(?:add|mod)', '-p '],
  ['sqlcmd|bcp\\b|[io]sql|(?:un)?zip\\b|ipmitool|mosquitto_', '-P ?'],
  ['(?:redis|valkey)-cli', '-a '],
  ['ldap', '-w ?'],
];

/** All that stands before the password. */
export const PASSWORD_FLAG: string = FLAGS.map(([programs, flag]) => `\\b(?:${programs})[^\\n|;&]{0,200} ${flag}`).join(
  '|',
);
/** Whatever the program, `-p` just after a user takes a password, unless it takes a port. */
const AFTER_USER = '(?:^| )(?:-u ?|--user(?:name)?[ =])[\\w.@-]{1,64} -p ?';
/** Matches nothing, at the place where a password starts. */
export const AT_PASSWORD = `(?<= -[pPaw] ?)(?:(?<=${PASSWORD_FLAG})|(?<=${AFTER_USER})(?![\\d.:]+(?:\\s|$)))(?=\\S)`;

export const USER_FLAG = '(?:-[uU] ?|--(?:proxy-)?user[ =])';
/** Not a user and a group by number, a URL, or a format for `date`. Samba has `%` between the two. */
export const USER_AND_PASSWORD = `(?!\\d+:\\d+(?!\\S))(?!\\+)[^\\s:%]{1,64}[:%](?!//)[^\\s"']+`;
