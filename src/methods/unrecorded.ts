import { fieldsOf, type Fields } from './fields.js';

/** In a result's `_meta`, this asks us to keep nothing of its text. Our own log server's answers quote other spans. */
export const UNRECORDED = 'mcp-spans/unrecorded';

/** As its text goes unread, such a result says itself whether it found anything. */
export function unrecordedIn({ result }: Fields): { readonly empty?: unknown } | undefined {
  const mark = fieldsOf(fieldsOf(result)._meta)[UNRECORDED];
  return mark ? fieldsOf(mark) : undefined;
}
