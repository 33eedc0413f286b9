import { fieldsOf, isFields, itemsOf, type Fields } from './fields.js';

/** A copy of a failed call's reply that names its trace. Any other reply is returned as it is. */
export function withErrorReference(reply: Fields, traceId: string): Fields {
  const reference = `Trace ID: ${traceId}`;
  const { error } = reply;
  if (isFields(error)) return { ...reply, error: { ...error, message: `${String(error.message)} (${reference})` } };
  const result = fieldsOf(reply.result);
  if (result.isError !== true) return reply;
  return { ...reply, result: { ...result, content: [...itemsOf(result.content), { type: 'text', text: reference }] } };
}
