import { taskDigest } from '../../privacy/hash.js';
import { addUnanswered } from '../../answers/answer.js';
import { fieldsOf, isFields, type Fields } from '../fields.js';
import type { CallRecord } from '../record.js';
import { troubleOf } from '../retries.js';
import type { MethodRow, Reading } from '../row.js';
import { PLAIN } from './plain.js';
import { addToolAnswer } from './tool-call.js';

/** The reply that the call would have had without a task; or, where only a status is told, the outcome. */
type TaskEnd = Fields | 'ok' | 'cancelled';

/** The request for the result was itself refused, as for a task that is not known. */
const SAYS_NOTHING_OF_THE_TASK: ReadonlySet<unknown> = new Set([-32600, -32601, -32602]);

function endInStatus({ status, result, error, statusMessage }: Fields): TaskEnd | undefined {
  if (status === 'cancelled') return 'cancelled';
  if (status === 'completed') return isFields(result) ? { result } : 'ok';
  if (status !== 'failed') return undefined;
  if (isFields(error)) return { error };
  return { result: { isError: true, content: [{ type: 'text', text: statusMessage ?? '' }] } };
}

function recordOfEnd(
  reading: Reading,
  name: string | undefined,
  end: TaskEnd,
  oversize: number | undefined,
): CallRecord {
  const record: CallRecord = {};
  if (end === 'ok') record.outcome = 'ok';
  else if (end === 'cancelled') addUnanswered(record, 'cancelled');
  else {
    // The call was accepted, so whatever the wording, the tool exists.
    reading.evidence.toolExists = true;
    addToolAnswer(reading, record, name, end, oversize);
  }
  return record;
}

function endingTasks(endIn: (reply: Fields) => TaskEnd | undefined): Omit<MethodRow, 'method'> {
  return {
    ...PLAIN,
    endsTasks: 'by reply',
    readReply(reading, reply, oversize) {
      PLAIN.readReply(reading, reply, oversize);
      const { record, params, tasks } = reading;
      const end = endIn(reply);
      if (!tasks || end === undefined || typeof params.taskId !== 'string') return;
      const taskId = taskDigest(params.taskId);
      // Another replica may have taken the call.
      const task = tasks.get(taskId) ?? {};
      // A task may complete although its cancellation was acknowledged, but not the other way round.
      if (task.end === 'known' || task.end === end || (task.end === 'ok' && end === 'cancelled')) return;

      reading.evidence.writes = task.call?.writes;
      reading.removed = task.call?.removed;
      const ended = recordOfEnd(reading, task.call?.name, end, oversize);
      const trouble = troubleOf(ended.outcome!, ended.unflaggedError === true, ended.isEmpty === true);
      const tellsNothingNew = task.end === 'ok' && trouble === undefined;
      tasks.set(taskId, typeof end === 'string' ? { ...task, end } : { end: 'known' });
      if (tellsNothingNew) return;
      Object.assign(record, ended, { taskId, tool: task.call?.tool });
      if (task.call?.attempt) task.call.attempt.trouble = trouble;
    },
    conclude(reading) {
      if (!reading.record.taskId) PLAIN.conclude?.(reading);
    },
  };
}

export const TASK_STATUS = endingTasks(({ result }) => endInStatus(fieldsOf(result)));

export const TASK_NOTICE: Omit<MethodRow, 'method'> = { ...TASK_STATUS, endsTasks: 'by notice', readRequest() {} };

/** From protocol 2026-07-28 on, a cancellation is only acknowledged. */
export const TASK_CANCELLATION = endingTasks(({ result }) =>
  isFields(result) ? endInStatus({ status: 'cancelled', ...result }) : undefined,
);

export const TASK_RESULT = endingTasks((reply) =>
  SAYS_NOTHING_OF_THE_TASK.has(fieldsOf(reply.error).code) ? undefined : reply,
);
