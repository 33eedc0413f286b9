import { AT_PASSWORD, USER_AND_PASSWORD, USER_FLAG } from '../values/password-flags.js';

/** As far back as a program's name is looked for. */
const ARGUMENTS_READ = 12;
const LONGEST_ARGUMENT = 64;

const STARTS_PASSWORD = new RegExp(AT_PASSWORD, 'y');
const CREDENTIALS = new RegExp(`^(?:${USER_FLAG}|-a )${USER_AND_PASSWORD}`);
/** Not a port, and not a flag such as `-print`. */
const GLUED_PASSWORD = /^-p(?=.*[A-Za-z])(?=.*[A-Z\d!@#$%^&*])[^\s=/:]{4,}$/;

const isFlag = (argument: unknown): boolean => typeof argument === 'string' && argument.startsWith('-');
const textOf = (argument: unknown): string => (typeof argument === 'string' ? argument.slice(0, LONGEST_ARGUMENT) : '');

/** After `-p`, which also takes ports and paths: both cases and a digit. */
export function isLikePassword(argument: unknown): boolean {
  return (
    typeof argument === 'string' &&
    argument.length <= LONGEST_ARGUMENT &&
    /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[^\s/:]{6,}$/.test(argument)
  );
}

/** The program that an object's lists may hold arguments for, as in `{command: 'mysql', args: […]}`. */
export function programBeside(holder: Readonly<Record<string, unknown>>): string | undefined {
  const program = holder.command ?? holder.cmd ?? holder.program ?? holder.executable ?? holder.image;
  return Array.isArray(program) ? textOf(program[0]) : typeof program === 'string' ? textOf(program) : undefined;
}

/** Whether an item of a list is a password or has one after its flag, as it would in a command line. */
export function holdsPassword(list: readonly unknown[], index: number, program = ''): boolean {
  const isGlued = isFlag(list[index]);
  if (!isGlued && (index === 0 || !isFlag(list[index - 1]))) return false;
  const [previous, item] = [textOf(list[index - 1]), textOf(list[index])];
  if (CREDENTIALS.test(isGlued ? item : `${previous} ${item}`)) return true;
  if (isGlued ? GLUED_PASSWORD.test(item) : previous === '-p' && isLikePassword(item)) return true;
  if (!/^-[pPaw]/.test(isGlued ? item : previous)) return false;
  const before = `${[program, ...list.slice(Math.max(0, index - ARGUMENTS_READ), index).map(textOf)].join(' ')} `;
  STARTS_PASSWORD.lastIndex = before.length + (isGlued ? 2 : 0);
  return STARTS_PASSWORD.test(before + (typeof list[index] === 'number' ? String(list[index]) : item));
}
