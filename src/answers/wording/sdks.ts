/** How an SDK or framework words the failures that it reports for a tool. Each form is tried on the message's start. */
export interface SdkWording {
  readonly unknownTool?: RegExp;
  readonly badArguments?: RegExp;
  /** The tool threw. */
  readonly crash?: RegExp;
  readonly badOutput?: RegExp;
  /** What it puts before a tool's own message. */
  readonly wrapper?: RegExp;
  /**
   * Where its validator names failing fields: a `path` or schema `pointer`, and any `names` missing there; a `leaf`
   * alone; or only the `type` that was expected.
   */
  readonly fields?: readonly RegExp[];
}

/** The `model` is named after the tool's function when it is the arguments that failed. */
export const PYDANTIC_FAILURE = /^Error executing tool \S+: \d+ validation errors? for (?<model>\S+)/;
/** `items.0.sku` alone on a line, above an indented reason. */
const PYDANTIC_FIELD = /^(?<path>\S+)\n {2}\S/gm;
/** `items.0.sku: Required`, in a list. */
const LABELLED_FIELD = /(?<=^|[:,;] |^- )(?<path>[^\s:,]+):(?= )/gm;

export const SDK_WORDING: Readonly<Record<string, SdkWording>> = {
  'TypeScript SDK': {
    unknownTool: /^Tool [^]* (?:not found|disabled)$|^Unknown tool\b|^Tool not found\b/,
    badArguments: /^Input validation error|^Invalid (?:arguments|tools\/call request|params|parameters)\b/i,
    badOutput: /^Output validation error|^Invalid (?:tools\/call result|structured content|task creation)/,
    fields: [
      / at (?<path>[^\s,]+)$/gm, // 1.x, and Zod's pretty form
      LABELLED_FIELD, // 2.x
      /"path": ?\[(?<path>[^[\]]*)\]/g, // Zod's issues as JSON
      /\bdata(?<path>(?:\/[^\s/]+)*)(?: must have required property (?<names>'[^']+'))?/g, // Ajv
    ],
  },
  'fastmcp (npm)': {
    badArguments: /^Tool '[^']*' parameter validation failed: /,
    crash: /^Tool '[^']*' execution failed: /,
    badOutput: /^Tool '[^']*' (?:structured )?output validation failed/,
    wrapper: /^Tool '[^']*' execution failed: /,
    fields: [LABELLED_FIELD],
  },
  Mastra: {
    badArguments: /^Tool (?:input )?validation failed\b/,
    crash: /^\{.*"code":"TOOL_EXECUTION_FAILED"/,
    badOutput: /^Tool output validation failed\b/,
    fields: [/^- (?<path>[^\s:]+): /gm],
  },
  'Python SDK': {
    // So do most others, and hand-written servers.
    unknownTool: /^Unknown tool\b/i,
    badArguments: /^Error executing tool \S+: \d+ validation errors? for \S*Arguments\b|^Input validation error: /,
    // With a message, 2.x reports a `ToolError`, and 1.x that or any other exception.
    crash: /^Error executing tool [^\s:]+(?::\s*)?$|^Error executing tool \S+: \d+ validation errors? for /,
    wrapper: /^Error executing tool [^\s:]+(?:: |$)/,
    fields: [
      PYDANTIC_FIELD,
      /: (?<names>'[^']+') is a required property/g,
      / is not of type '(?<type>\w+)'(?:, '\w+')*$/g,
    ],
  },
  'fastmcp (Python)': {
    badArguments: /^\d+ validation errors? for call\[/,
    crash: /^Error calling tool '/,
    wrapper: /^Error calling tool '[^']*'(?:: |$)/,
    fields: [PYDANTIC_FIELD],
  },
  'Go SDK': {
    badArguments: /^(?:invalid params: )?validating "arguments": /,
    badOutput: /^validating tool output: /,
    // Only the last of the nested pointers is whole.
    fields: [
      /validating (?:root|(?<pointer>\/\S*)): (?!validating )(?:required: missing properties: \[(?<names>[^\]]*))?/g,
    ],
  },
  'mcp-go': {
    unknownTool: /^tool '[^]*' not found/,
    badArguments:
      /^(?:input schema validation failed|failed to bind arguments): |^(?:required )?argument "[^"]*" (?:not found|is not |cannot be )|^item \d+ in argument "/,
    crash: /^(?:internal panic|panic recovered in \S+ tool handler): /,
    badOutput: /^output schema validation failed: /,
    fields: [
      /(?<=[:;,] |\n)(?:<root>|(?<path>\/[^\s:]*)): (?:missing propert(?:y|ies) (?<names>'[^']*'(?:, '[^']*')*))?/g,
      /\bargument "(?<path>[^"]*)"/g,
      /Go struct field \w*\.(?<path>\S+)/g,
    ],
  },
  'Rust SDK': {
    unknownTool: /^tool not found\b/i,
    badArguments: /^failed to deserialize parameters: /,
    fields: [/(?:missing|duplicate) field `(?<leaf>[^`]*)`/g],
  },
  'Java SDK': {
    badArguments: /^Tool \([^)]*\) input validation failed/,
    // Spring AI's annotated methods.
    crash: /^Error invoking method: /,
    badOutput: /^Tool \([^)]*\) output validation failed|^Validation failed: structuredContent does not match/,
    wrapper: /^Error invoking method: \w+\n/,
    fields: [/(?<=\[|, )\$?(?<path>[/.][^\s:]*)?: (?:required property (?<names>'[^']*'))?/g],
  },
  'C# SDK': {
    // Bad arguments look the same. An `McpException` adds its message.
    crash: /^An error occurred invoking '[^']*'\.$/,
    wrapper: /^An error occurred invoking '[^']*'(?:: |\.$)/,
  },
};

const SDKS = Object.values(SDK_WORDING);

export type Form = Exclude<keyof SdkWording, 'fields'>;

/** The SDKs that word this kind of failure so. */
export function sdksSaying(form: Form, message: string): SdkWording[] {
  return SDKS.filter((sdk) => sdk[form]?.test(message));
}

export function withoutWrappers(message: string): string {
  return SDKS.reduce((rest, { wrapper }) => (wrapper ? rest.replace(wrapper, '') : rest), message);
}
