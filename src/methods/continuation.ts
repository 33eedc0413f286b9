import { fieldsOf, type Fields } from './fields.js';
import type { CallRecord } from './record.js';

const CURSOR =
  /cursor$|^(?:next|page|nextpage|continuation|pagination|continue)_?token$|^(?:after|starting_?after|ending_?before|continuation)$/;
const MAY_BE_PAGING = /cursor|token|after|before|continu|pag|offset|skip|start/i;
const PAGE_NUMBER = /^page(?:_?(?:no|num|number))?$/;
const OFFSET = /^(?:offset|skip|start_?(?:index|at|from)|page_?(?:index|offset))$/;
const DATE = /^\d{4}-\d\d/;

function asksForLaterPage(args: Fields, mayNest: boolean): boolean {
  return Object.keys(args).some((key) => {
    if (!MAY_BE_PAGING.test(key)) return false;
    const value = args[key];
    const name = key
      .slice(-40)
      .toLowerCase()
      .replace(/-|(?<=^next)_/g, '');
    if (typeof value === 'object') {
      return mayNest && /^pag(?:e|ing|ination)$/.test(name) && asksForLaterPage(fieldsOf(value), false);
    }
    if (typeof value !== 'string' && typeof value !== 'number') return false;
    if (PAGE_NUMBER.test(name)) return Number(value) > 1;
    if (OFFSET.test(name)) return Number(value) > 0;
    // `after` with a date is a filter, and changing a filter is trying again.
    return CURSOR.test(name) && value !== '' && value !== 0 && !(name === 'after' && DATE.test(String(value)));
  });
}

/** Whether a call goes on from an earlier one, which is not trying again. */
export function continuationOf(params: Fields): CallRecord['continuation'] {
  if (params.inputResponses !== undefined || params.requestState !== undefined) return 'input';
  return asksForLaterPage(fieldsOf(params.arguments), true) ? 'page' : undefined;
}
