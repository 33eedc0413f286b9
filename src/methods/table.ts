import { ownText } from '../privacy/safe.js';
import type { Knowledge, MethodRow } from './row.js';
import { DISCOVERY, INITIALIZATION } from './rows/handshake.js';
import { PLAIN } from './rows/plain.js';
import { OF_PROMPT, OF_RESOURCE } from './rows/targets.js';
import { TASK_CANCELLATION, TASK_NOTICE, TASK_RESULT, TASK_STATUS } from './rows/task-ends.js';
import { TOOL_CALL } from './rows/tool-call.js';
import { TOOL_LISTING } from './rows/tool-listing.js';

export const CALL_TOOL = 'tools/call';
export const LIST_TOOLS = 'tools/list';
export const INITIALIZE = 'initialize';
export const CANCELLED = 'notifications/cancelled';
export const TASK_STATUS_NOTICE = 'notifications/tasks/status';

/** Every request that MCP defines, and the notifications that can end a task, and how each is read. */
const TABLE = {
  [CALL_TOOL]: TOOL_CALL,
  [LIST_TOOLS]: TOOL_LISTING,
  'prompts/get': OF_PROMPT,
  'prompts/list': { ...PLAIN, learn: ({ offer }, result) => offer.learnPrompts(result) },
  'resources/read': OF_RESOURCE,
  'resources/subscribe': OF_RESOURCE,
  'resources/unsubscribe': OF_RESOURCE,
  'resources/list': PLAIN,
  'resources/templates/list': { ...PLAIN, learn: ({ offer }, result) => offer.learnTemplates(result) },
  'completion/complete': PLAIN,
  [INITIALIZE]: INITIALIZATION,
  'server/discover': DISCOVERY,
  ping: PLAIN,
  'logging/setLevel': PLAIN,
  'subscriptions/listen': PLAIN,
  'sampling/createMessage': PLAIN,
  'elicitation/create': PLAIN,
  'roots/list': PLAIN,
  'tasks/get': TASK_STATUS,
  'tasks/result': TASK_RESULT,
  'tasks/cancel': TASK_CANCELLATION,
  'tasks/update': PLAIN,
  'tasks/list': PLAIN,
  'notifications/tasks': TASK_NOTICE,
  [TASK_STATUS_NOTICE]: TASK_NOTICE,
} satisfies Record<string, Omit<MethodRow, 'method'>>;

export const ROWS: ReadonlyMap<string, MethodRow> = new Map(
  (Object.keys(TABLE) as (keyof typeof TABLE)[]).map((method) => [
    method,
    { ...TABLE[method], method: ownText(method) },
  ]),
);

/** For a method that neither MCP nor the user has named, as the caller chose its name. */
export const OTHER_METHOD: MethodRow = { ...PLAIN, method: ownText('_OTHER') };

/** The notifications that outdate what is known. None gets a span. */
export const NOTICES: ReadonlyMap<string, (known: Knowledge) => void> = new Map([
  ['notifications/tools/list_changed', ({ offer }: Knowledge): void => offer.outdateTools()],
  ['notifications/prompts/list_changed', ({ offer }: Knowledge): void => offer.outdatePrompts()],
]);
