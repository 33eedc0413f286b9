import { namesCredential } from './credentials.js';

/** Where the option `callerFrom` says that the caller's id is. */
export type CallerSource = { readonly header: string } | { readonly authPath: readonly string[] };

export const CALLER_FROM_EXPECTED =
  '"header:" and the name of a header, or "auth:" and a path in authInfo, neither of which carries credentials, as in "header:x-tenant-id" or "auth:extra.tenant"';

const FORM = /^(?:header:(?<header>[\w-]+)|auth:(?<path>[^.\s]+(?:\.[^.\s]+)*))$/;
/** Whoever holds one of these is taken for the caller too. */
const SESSION = /cookie|session|signature|assertion/i;

/** Nothing for a text that names no place, or one that holds credentials. */
export function callerSourceOf(text: unknown): CallerSource | undefined {
  const { header, path } = (typeof text === 'string' && FORM.exec(text)?.groups) || {};
  const names = header ? [header] : path?.split('.');
  const name = names?.at(-1) ?? '';
  // The id of a key, as a gateway passes it on, is no key.
  if (!names || SESSION.test(name) || (namesCredential(name) && !/(?:[-_][Ii][Dd]|Id)$/.test(name))) return undefined;
  return header ? { header: header.toLowerCase() } : { authPath: names };
}
