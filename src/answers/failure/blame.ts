import { fieldsOf, isFields, itemsOf } from '../../methods/fields.js';
import type { Reason } from '../../methods/outcome.js';
import type { Evidence } from '../evidence.js';
import { intentOf } from '../intent.js';
import { RUNTIME_ERROR } from '../reason.js';

/** A frame of code that came as a string. A bundler in development runs the server's own code so too. */
const EVALUATED = /\bat eval \((?!webpack)|\bevalmachine\b|File "<(?:string|stdin|exec)>"|\._?evaluate\w{0,16}: /;
const THROWN = /[a-z](?:Error|Exception)\b/;
/** More than "Failed to run query". */
const EXPLAINS_ITSELF = /^(?:\S+\s+){4}\S/;
const LONGEST_STACK = 4_096;
/** How Python reports a call with too few arguments, or with one too many. */
const BAD_CALL =
  /(?<![\w.])(?<callee>[\w.]+)\(\) (?:missing \d+ required [\w-]+ arguments?: (?<missing>.+)|got an unexpected keyword argument '(?<extra>\w+)')/;
/** What `arguments["path"]` throws. */
const MISSING_KEY = /^(?:\w*Error[\w ]{0,40}: )?'(?<key>[\w#.-]+)'$/;

/** What Python says of a name in an expression that it was given. */
const UNDEFINED_NAME = /\bname '(?<name>\w+)' is not defined/;

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

/** The arguments that Python did not get, or did not want, where the caller's call was at fault and not an inner one. */
export function misusedArguments(message: string, { name, args, inputSchema }: Evidence): string[] {
  const { properties, required } = fieldsOf(inputSchema);
  const declared = Object.keys(fieldsOf(properties));
  const wasSent = (argument: string): boolean => isFields(args) && Object.hasOwn(args, argument);
  const key = MISSING_KEY.exec(message)?.groups?.key;
  const { callee, missing = '', extra } = BAD_CALL.exec(message)?.groups ?? {};
  if (callee === undefined) {
    const needed = required === undefined ? declared : itemsOf(required);
    return key !== undefined && needed.includes(key) && !wasSent(key) ? [key] : [];
  }
  const isTheTool = name !== undefined && lettersOf(callee).includes(lettersOf(name));
  if (extra !== undefined) return wasSent(extra) || (isTheTool && args === undefined) ? [extra] : [];
  const absent = Array.from(missing.matchAll(/'(\w+)'/g), ([, each = '']) => each).filter((each) => !wasSent(each));
  return absent.filter((each) => declared.includes(each) || (isTheTool && each !== 'self'));
}

function isNamedInExpression(text: string, args: unknown): boolean {
  const name = UNDEFINED_NAME.exec(text)?.groups!.name;
  if (name === undefined) return false;
  const operand = new RegExp(`\\b${name} ?[+*<>=!]|[+*<>=] ?${name}\\b`);
  return Object.values(fieldsOf(args)).some((value) => typeof value === 'string' && operand.test(value));
}

/** A throw that is seen has a stack. In a reply alone, a tool that runs scripts is taken to report the script's. */
function isInCallersScript(text: string, evidence: Evidence): boolean {
  const { name, stack } = fieldsOf(evidence.thrown?.error);
  if (EVALUATED.test(text) || (typeof stack === 'string' && EVALUATED.test(stack.slice(0, LONGEST_STACK)))) return true;
  return !RUNTIME_ERROR.has(name) && (intentOf(evidence).runs === 'script' || isNamedInExpression(text, evidence.args));
}

/** `bug` pages someone, so it is only for the server's own code. What the caller wrote is its input. */
export function blamed(
  reason: Reason | undefined,
  text: string,
  message: string,
  evidence: Evidence,
): Reason | undefined {
  if (reason !== undefined && reason !== 'bug') return reason;
  if (misusedArguments(message, evidence).length > 0) return 'invalid_input';
  const key = MISSING_KEY.exec(message)?.groups?.key;
  // Python looked up one of the caller's values.
  if (key !== undefined && Object.values(fieldsOf(evidence.args)).flat().includes(key)) return 'not_found';
  if (reason === 'bug') return isInCallersScript(text, evidence) ? 'invalid_input' : reason;
  // A database or an interpreter that names none of the other reasons has refused what it was given.
  const { runs } = intentOf(evidence);
  const wasRefused = runs === 'statement' ? EXPLAINS_ITSELF.test(message) : runs && THROWN.test(text);
  return wasRefused || EVALUATED.test(text) ? 'invalid_input' : undefined;
}
