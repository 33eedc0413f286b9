import { canonicalArguments, taskDigest } from '../../privacy/hash.js';
import { RemovedValues } from '../../privacy/removed-values.js';
import { ownText } from '../../privacy/safe.js';
import { addOutcome, payloadOf } from '../../answers/answer.js';
import { continuationOf } from '../continuation.js';
import { dropEchoes } from '../echoed-error.js';
import { effectOf, saysItWrites } from '../effect.js';
import { fieldsOf, isFields, type Fields } from '../fields.js';
import { jsonBytes } from '../json-size.js';
import { UNKNOWN_TOOL } from '../outcome.js';
import type { CallRecord } from '../record.js';
import type { MethodRow, Oversize, Reading } from '../row.js';
import { declaredName, type FoundTool } from '../tool-list.js';
import { unrecordedIn } from '../unrecorded.js';
import { wellFormedName } from './targets.js';

/** Outcomes that say nothing of whether the tool exists, or say that it does not. */
const VOUCH_FOR_NOTHING: ReadonlySet<unknown> = new Set(['unknown_tool', 'refused', 'crashed']);

/** Undefined too for a message so large that its name could not be found. */
const nameIn = ({ name }: Fields): string | undefined => (typeof name === 'string' ? name : undefined);

function useTool({ record, evidence, settings, vouching }: Reading, tool: FoundTool): void {
  if (typeof tool === 'string') {
    record.tool = ownText(UNKNOWN_TOOL);
    // A client's listing may be old, so there the reply decides.
    evidence.toolExists = tool === 'absent' && vouching !== 'shape' ? false : undefined;
    return;
  }
  const isListed = tool.standing !== 'unlisted';
  record.tool = declaredName(tool.name, settings.rules);
  record.effect = settings.effects.get(tool.name) ?? (isListed ? effectOf(tool.annotations) : undefined);
  evidence.toolExists = tool.standing === undefined && vouching !== 'shape' ? true : undefined;
  evidence.inputSchema = tool.inputSchema;
  const isTold = settings.effects.has(tool.name);
  evidence.writes = record.effect === 'read' ? false : isTold || saysItWrites(tool.annotations) || undefined;
}

/** A client need not wait for a listing before it calls, so on the wire one may pass while the call is open. */
function lookAgain(reading: Reading): void {
  const { record, params, offer, vouching } = reading;
  const tool = vouching === 'success' && record.tool === UNKNOWN_TOOL && offer.tool(nameIn(params) ?? '');
  if (typeof tool === 'object') useTool(reading, tool);
}

/** Only a current listing says what a tool declares. */
function addUndeclared({ record, params, evidence, bodies }: Reading): void {
  if (!record.arguments || !evidence.toolExists) return;
  record.undeclaredFields = bodies?.undeclaredFields(params.arguments, record.arguments, evidence.inputSchema);
}

/** Reads what a tool answered, in a call's own reply or at its task's end. */
export function addToolAnswer(
  reading: Reading,
  record: CallRecord,
  name: string | undefined,
  reply: Fields,
  oversize: Oversize,
): void {
  const { evidence, side, settings } = reading;
  const { rules, isEmpty } = settings;
  const payload = payloadOf(reply);
  try {
    record.responseBytes = oversize ?? jsonBytes(payload);
  } catch (error) {
    // A BigInt or a cycle. In memory it is delivered as it is; any other transport fails on it too.
    if (reading.record.networkTransport) Object.assign(evidence, { wasUnsendable: true, thrown: { error } });
  }
  evidence.name = name;
  evidence.args = reading.params.arguments;
  const unrecorded = unrecordedIn(reply);
  // The errors of an unrecorded answer are still explained.
  evidence.withholdsText = rules.withholds(name, 'result') || (unrecorded && !fieldsOf(reply.result).isError);
  evidence.outline = reading.bodies?.outliner(() => reading.declarations.tools(), reading.removed);
  if (oversize !== undefined) evidence.isEmpty = () => false;
  else if (unrecorded) evidence.isEmpty = () => unrecorded.empty === true;
  else if (isEmpty && name !== undefined) evidence.isEmpty = () => isEmpty(name, reply.result);
  addOutcome(record, reply, evidence, side, rules);
  if (oversize !== undefined) record.textBytes = record.mediaBytes = undefined;
  if (record.outcome === 'ok' && !record.unflaggedError) return;
  reading.failure = { payload, thrown: evidence.thrown?.error, args: reading.params.arguments };
  if (reading.removed) dropEchoes(record, reading.removed);
  if (record.outcome !== 'unknown_tool' || name === undefined) return;
  record.toolOutline = reading.bodies?.toolOutline(name, () => reading.declarations.tools());
  reading.failure = { ...reading.failure, name };
}

/** Whoever holds a task's id can fetch its result, so the body has the digest in its place. */
function withTaskDigest(record: CallRecord, payload: unknown, result: Fields): unknown {
  const isFlat = result.resultType === 'task';
  const { taskId } = isFlat ? result : fieldsOf(result.task);
  if (typeof taskId !== 'string') return payload;
  record.taskId = taskDigest(taskId);
  const task = { ...fieldsOf(isFlat ? payload : result.task), taskId: record.taskId };
  return isFlat ? task : { task };
}

/** An undeclared name is the model's choice, so it is kept only when it is well-formed and nothing speaks against it. */
function vouchForUndeclared(reading: Reading): void {
  const { record, params, vouching, offer, settings } = reading;
  const succeeded = record.outcome === 'ok' && !record.unflaggedError;
  const goesByShape = vouching === 'shape' && !offer.hasListedTools && !VOUCH_FOR_NOTHING.has(record.outcome);
  const name = vouching !== 'nothing' && (succeeded || goesByShape) && wellFormedName(params.name, settings.rules);
  if (!name) return;
  useTool(reading, { name, standing: 'unlisted' });
  if (succeeded) offer.learnUnlistedTool(name);
}

export const TOOL_CALL: Omit<MethodRow, 'method'> = {
  tracedBy: ['server', 'client'],
  namedAfter: 'tool',

  findTarget(reading) {
    const { name } = reading.params;
    reading.record.operation = 'execute_tool';
    const tool = typeof name === 'string' ? reading.declarations.tool(name) : 'absent';
    if (!(tool instanceof Promise)) return useTool(reading, tool);
    useTool(reading, 'unsure');
    return tool.then((found) => useTool(reading, found));
  },

  readRequest(reading, oversize) {
    const { record, params, evidence, bodies } = reading;
    const { rules, hasher } = reading.settings;
    record.requestBytes = oversize;
    if (oversize !== undefined) reading.removed = new RemovedValues(undefined, undefined, rules);
    if (oversize !== undefined || (params.name === undefined && params.arguments === undefined)) return;
    evidence.wasMalformed = params.arguments !== undefined && !isFields(params.arguments);
    // What the rules would remove from withheld arguments must not come back either.
    const scrubbed: CallRecord = rules.withholds(nameIn(params), 'arguments') ? {} : record;
    bodies?.addArguments(scrubbed, params.arguments);
    record.continuation = continuationOf(params);
    // Sorting keys does not change the length, so one serialisation serves the hash and the size.
    const canonical = canonicalArguments(params.arguments);
    reading.removed = new RemovedValues(canonical, scrubbed.arguments, rules);
    record.argsHash = hasher.hash(canonical);
    record.hashKeyId = hasher.keyId;
    record.requestBytes = Buffer.byteLength(canonical);
  },

  readReply(reading, reply, oversize) {
    const { record, params, bodies, evidence } = reading;
    lookAgain(reading);
    addUndeclared(reading);
    addToolAnswer(reading, record, nameIn(params), reply, oversize);
    const body = withTaskDigest(record, payloadOf(reply), fieldsOf(reply.result));
    if (oversize === undefined && !evidence.withholdsText && !unrecordedIn(reply))
      bodies?.addAnswer(record, body, reading.removed);
  },

  conclude(reading) {
    const { record, params, tasks, attempt, evidence, removed } = reading;
    lookAgain(reading);
    if (record.tool === UNKNOWN_TOOL) vouchForUndeclared(reading);
    if (record.tool === UNKNOWN_TOOL) record.repeat = record.retry = undefined;
    if (record.taskId) {
      const call = {
        name: nameIn(params),
        tool: record.tool,
        writes: evidence.writes,
        attempt,
        removed: removed?.lasting(),
      };
      tasks?.set(record.taskId, { call });
    }
    // Whoever was turned away at the door may be anyone, so nothing that they sent is kept.
    if (record.httpStatusCode !== undefined) {
      record.arguments = record.argumentsTruncated = record.recordIds = undefined;
    }
    if (record.responseBytes === undefined) addUndeclared(reading);
  },
};
