import type { Outliner } from '../methods/record.js';

/** What was seen beside the wire, where a throw, a rejected input and a returned `isError` look alike. */
export interface Evidence {
  /** False when the server has no such tool; absent when that is not known. */
  toolExists?: boolean | undefined;
  /** The tool's own function was entered. A low-level server has none to watch. */
  toolRan?: boolean;
  /** The tool's own function returned `isError`. */
  returnedError?: boolean;
  /** The arguments were not an object, which SDK 1.x answers as an internal error. */
  wasMalformed?: boolean;
  /** The result has no JSON, so it never reached the caller. */
  wasUnsendable?: boolean;
  thrown?: { readonly error: unknown };
  /** The tool's own input schema, as JSON Schema or Zod. */
  inputSchema?: unknown;
  /** The tool that was called. The caller chose this, and the arguments. */
  name?: string | undefined;
  /** Absent at the end of a task. */
  args?: unknown;
  /** Whether the tool says that it changes things; absent where it says neither. */
  writes?: boolean | undefined;
  /** The user's `isEmpty` option for this call. It decides where it gives a boolean. */
  isEmpty?: (() => boolean | undefined) | undefined;
  /** `redact.tools` removes this tool's result, so only its outcome and sizes may be read. */
  withholdsText?: boolean | undefined;
  /** Absent where no bodies are kept. */
  outline?: Outliner | undefined;
}
