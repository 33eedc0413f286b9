import { fieldsOf } from '../methods/fields.js';

/** A JSON-RPC error that turns a request away is short. */
export const LONGEST_REFUSAL = 16_384;

/** The JSON-RPC error in the body of an HTTP refusal, if it holds one. */
export function errorInBody(body: string): unknown {
  try {
    const { jsonrpc, error } = fieldsOf(body.length <= LONGEST_REFUSAL && JSON.parse(body));
    return jsonrpc === undefined ? undefined : error;
  } catch {
    return undefined;
  }
}
