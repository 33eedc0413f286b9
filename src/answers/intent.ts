import { fieldsOf } from '../methods/fields.js';
import type { Evidence } from './evidence.js';
import { BOOKS } from './wording/books.js';
import type { Verb } from './wording/verbs.js';
import { wordsIn } from './wording/words.js';

/** What a call set out to do. Few tools declare it, so it is also read from the tool's name and the arguments. */
export interface Intent {
  readonly effect: 'reads' | 'writes' | undefined;
  /** The caller's own SQL or script, which the tool only runs. */
  readonly runs?: 'statement' | 'script' | undefined;
  /** The start of that. */
  readonly source?: string;
}

const LONGEST_NAME = 128;
const LONGEST_READ = 8_192;
const STATEMENT_ARGUMENTS = ['sql', 'sql_query', 'query', 'statement', 'statements', 'queries'];
const SCRIPT_ARGUMENTS = ['command', 'cmd', 'code', 'script', 'function', 'expression'];

const SQL_TOOL = /sql|query|exec|statement|database|db\b/i;
const OPENS_IN_CAPITALS = /^[\s(]*[A-Z]{4}/;
const SQL_TEXT_OR_COMMENT = /'[^']*'?|--.*|\/\*[^]*?(?:\*\/|$)/g;
const READING_SQL = /^[\s(]*(?:select\b|with\b|(?:show|describe|explain|pragma)\s)/i;
const WRITING_SQL =
  /(?:^|[;()])\s{0,64}(?:insert|update|delete|merge|replace|create|alter|drop|truncate|grant|revoke)\s+[^\s(]/i;
const OTHER_SQL = /^\s*(?:begin|commit|rollback|set|do|call|vacuum|analyze|reindex|refresh|comment|copy|use)\b/i;
/** A shell's command that only looks for something. */
const SEARCH_COMMAND = /^\s*(?:grep|rg|find|ls)\b(?!.*(?:[>;&]|-delete|-exec))/;
/** Unlike a country's code, or a command that is one of a few words. */
const LOOKS_LIKE_CODE = /\S\s+\S|[(=]/;

function firstText(args: unknown, names: readonly string[]): string | undefined {
  const texts = names.map((name) => fieldsOf(args)[name]).map((value) => (Array.isArray(value) ? value[0] : value));
  return texts.find((value) => typeof value === 'string')?.slice(0, LONGEST_READ);
}

function effectOfStatement(statement: string): Intent['effect'] {
  const sql = statement.replace(SQL_TEXT_OR_COMMENT, ' ');
  if (WRITING_SQL.test(sql) || OTHER_SQL.test(sql)) return 'writes';
  return READING_SQL.test(sql) ? 'reads' : undefined;
}

function inferredIntent(name: string, args: unknown): Intent {
  const verbs = wordsIn(name).map((word) => BOOKS.verbs().find(word));
  const has = (verb: Verb): boolean => verbs.includes(verb);
  const named = verbs.find((verb) => verb === 'reads' || verb === 'writes');
  const statement = firstText(args, STATEMENT_ARGUMENTS) ?? '';
  // A search for "delete old files" is no statement.
  const mayBeSql = SQL_TOOL.test(name) || (named !== 'reads' && OPENS_IN_CAPITALS.test(statement));
  const stated = mayBeSql ? effectOfStatement(statement) : undefined;
  if (stated) return { effect: stated, runs: 'statement', source: statement };
  if (named) return { effect: named };
  const script = firstText(args, SCRIPT_ARGUMENTS) ?? '';
  if (has('shell') || (has('runs') && has('program')) || LOOKS_LIKE_CODE.test(script)) {
    return { effect: SEARCH_COMMAND.test(script) ? 'reads' : 'writes', runs: 'script', source: script };
  }
  return { effect: has('may_read') ? 'reads' : has('may_write') ? 'writes' : undefined };
}

/** A tool that says it writes may also read, and then the statement tells which this call does. */
export function intentOf({ name = '', args, writes }: Evidence): Intent {
  const intent = inferredIntent(name.slice(0, LONGEST_NAME), args);
  if (writes === undefined || (writes && intent.runs === 'statement')) return intent;
  return { ...intent, effect: writes ? 'writes' : 'reads' };
}
