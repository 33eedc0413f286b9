/**
 * How an SDK or framework words the failures that it reports for a tool. The comment after each pattern holds its
 * examples, as a phrase's does, with the failing fields after `=>`. They are for a tool `book`, which takes a `room`,
 * `nights` and `guests` who each have an `age`.
 */
export interface SdkWording {
  readonly unknownTool?: readonly RegExp[];
  readonly badArguments?: readonly RegExp[];
  /** The tool threw. */
  readonly crash?: readonly RegExp[];
  readonly badOutput?: readonly RegExp[];
  /** What it puts before a tool's own message. */
  readonly wrapper?: readonly RegExp[];
  /**
   * Where its validator names failing fields: a `path` or schema `pointer`, and any `names` missing there; a `leaf`
   * alone; or only the `type` that was expected. The first form that names one counts. An SDK with none uses
   * the Python and TypeScript SDKs'.
   */
  readonly fields?: readonly RegExp[];
}

/** The `model` is named after the tool's function when it is the arguments that failed. */
export const PYDANTIC_FAILURE = /^Error executing tool \S+: \d+ validation errors? for (?<model>\S+)/;

export const SDK_WORDING: Readonly<Record<string, SdkWording>> = {
  'TypeScript SDK': {
    unknownTool: [
      /^Tool [^]* (?:not found|disabled)$/, // Tool look not found | Tool look disabled
    ],
    badArguments: [
      /^Input validation error/, // Input validation error: Invalid arguments for tool book: Required at room => room
      /^Invalid tools\/call request/, // Invalid tools/call request: no name
      // So do hand-written servers, which mostly use Zod or Ajv too.
      /^(?:Error: )?Invalid (?:arguments|params|parameters)\b/i, // Error: Invalid arguments|params|parameters for book
    ],
    badOutput: [
      /^Output validation error/, // Output validation error: no structured content
      /^Invalid (?:tools\/call result|structured content|task creation)/, // Invalid tools/call result | Invalid structured content | Invalid task creation result
    ],
    fields: [
      / at (?<path>[^\s,]+)$/gm, // Invalid arguments for tool book: Required at guests[0].age => guests.age
      /(?<=^|[:,;] |^- )(?<path>[^\s:,]+):(?= )/gm, // Invalid arguments for book: room: Required, nights: too small => room nights
      /(?<=[:,] )(?<path>[^\s:,]+) \(/g, // Invalid arguments: guests.0.age (Required) => guests.age
      /\bfield:? ['"]?(?<leaf>\w+)/g, // Invalid arguments for book: unknown field 'room' => room
      /['"](?<path>[\w.]+)['"] (?:is (?:a )?required|must)\b/g, // Input validation error: 'room' is a required property => room | Invalid arguments: "nights" must be a number => nights
      /"path": ?\[(?<path>[^[\]]*)\]/g, // Invalid arguments: [{"path":["guests",0,"age"]}] => guests.age
      /\bdata(?<path>(?:\/[^\s/]+)*)(?: must have required property (?<names>'[^']+'))?/g, // Invalid params: data/guests/0 must have required property 'age' => guests.age
    ],
  },
  'fastmcp (npm)': {
    badArguments: [
      /^Tool '[^']*' parameter validation failed: /, // Tool 'book' parameter validation failed: guests.0.age: Required => guests.age
    ],
    crash: [
      /^Tool '[^']*' execution failed: /, // Tool 'book' execution failed: no
    ],
    badOutput: [
      /^Tool '[^']*' (?:structured )?output validation failed/, // Tool 'book' output validation failed | Tool 'book' structured output validation failed
    ],
    wrapper: [
      /^Tool '[^']*' execution failed: /, // Tool 'book' execution failed: {"error":"not_found"}
    ],
  },
  Mastra: {
    badArguments: [
      /^Tool (?:input )?validation failed\b/, // Tool validation failed for book | Tool input validation failed. Fix these:\n- room: Required => room
    ],
    crash: [
      /^\{.*"code":"TOOL_EXECUTION_FAILED"/, // {"message":"No.","code":"TOOL_EXECUTION_FAILED"}
    ],
    badOutput: [
      /^Tool output validation failed\b/, // Tool output validation failed for book
    ],
  },
  'Python SDK': {
    unknownTool: [
      // So do most others, and hand-written servers.
      /^(?:Error: )?Unknown tool\b/i, // Unknown tool: look | Error: unknown tool "look"
    ],
    badArguments: [
      /^Error executing tool \S+: \d+ validation errors? for \S*Arguments\b/, // Error executing tool book: 1 validation error for bookArguments
      /^Input validation error: /, // Input validation error: 7 is not of type 'string' => room
    ],
    // With a message, 2.x reports a `ToolError`, and 1.x that or any other exception.
    crash: [
      /^Error executing tool [^\s:]+(?::\s*)?$/, // Error executing tool book
      PYDANTIC_FAILURE, // Error executing tool book: 1 validation error for Guest
    ],
    wrapper: [
      /^Error executing tool [^\s:]+(?:: |$)/, // Error executing tool book: {"error":"not_found"}
    ],
    fields: [
      /^(?<path>\S+)\n {2}\S/gm, // Error executing tool book: 1 validation error for bookArguments\nguests.0.age\n  Field required => guests.age
      / is not of type '(?<type>\w+)'(?:, '\w+')*$/g, // Input validation error: 7 is not of type 'string' => room
    ],
  },
  'fastmcp (Python)': {
    badArguments: [
      /^\d+ validation errors? for call\[/, // 1 validation error for call[book]\nnights\n  Field required => nights
    ],
    crash: [
      /^Error calling tool '/, // Error calling tool 'book'
    ],
    wrapper: [
      /^Error calling tool '[^']*'(?:: |$)/, // Error calling tool 'book': {"error":"not_found"}
    ],
  },
  'Go SDK': {
    badArguments: [
      /^(?:invalid params: )?validating "arguments": /, // validating "arguments": no
    ],
    badOutput: [
      /^validating tool output: /, // validating tool output: validating root: required
    ],
    // Only the last of the nested pointers is whole.
    fields: [
      /validating (?:root|(?<pointer>\/\S*)): (?!validating )(?:required: missing properties: \[(?<names>[^\]]*))?/g, // validating "arguments": validating root: required: missing properties: ["room"] => room
    ],
  },
  'mcp-go': {
    unknownTool: [
      /^tool '[^]*' not found/, // tool 'look' not found: tool not found
    ],
    badArguments: [
      /^(?:input schema validation failed|failed to bind arguments): /, // input schema validation failed: no | failed to bind arguments: no
      /^(?:required )?argument "[^"]*" (?:not found|is not |cannot be )/, // required argument "room" not found => room | argument "nights" is not an int => nights
      /^item \d+ in argument "/, // item 2 in argument "guests" is not a string => guests
      /^missing required parameter: /, // missing required parameter: room => room
    ],
    crash: [
      /^(?:internal panic|panic recovered in \S+ tool handler): /, // internal panic: no | panic recovered in book tool handler: no
    ],
    badOutput: [
      /^output schema validation failed: /, // output schema validation failed: /room: got number
    ],
    fields: [
      /(?<=[:;,] |\n)(?:<root>|(?<path>\/[^\s:]*)): (?:missing propert(?:y|ies) (?<names>'[^']*'(?:, '[^']*')*))?/g, // input schema validation failed: /guests/1/age: got string => guests.age
      /\b(?:argument "|parameter: )(?<path>[^"\s]*)/g, // argument "room" cannot be empty => room
      /Go struct field \w*\.(?<path>\S+)/g, // failed to bind arguments: cannot unmarshal into Go struct field Stay.nights of type int => nights
    ],
  },
  'Rust SDK': {
    unknownTool: [
      /^tool not found\b/i, // tool not found | Tool not found: look
    ],
    badArguments: [
      /^failed to deserialize parameters: /, // failed to deserialize parameters: invalid type
    ],
    fields: [
      /(?:missing|duplicate) field `(?<leaf>[^`]*)`/g, // failed to deserialize parameters: missing|duplicate field `age` => guests.age
    ],
  },
  'Java SDK': {
    badArguments: [
      /^Tool \([^)]*\) input validation failed/, // Tool (book) input validation failed
    ],
    // Spring AI's annotated methods.
    crash: [
      /^Error invoking method: /, // Error invoking method: book\nNo.
    ],
    badOutput: [
      /^Tool \([^)]*\) output validation failed/, // Tool (book) output validation failed
      /^Validation failed: structuredContent does not match/, // Validation failed: structuredContent does not match the schema
    ],
    wrapper: [
      /^Error invoking method: \w+\n/, // Error invoking method: book\n{"error":"not_found"}
    ],
    fields: [
      /(?<=\[|, )\$?(?<path>[/.][^\s:]*)?: (?:required property (?<names>'[^']*'))?/g, // Tool (book) input validation failed: [$.nights: string found] => nights
    ],
  },
  'C# SDK': {
    // Bad arguments look the same. An `McpException` adds its message.
    crash: [
      /^An error occurred invoking '[^']*'\.$/, // An error occurred invoking 'book'.
    ],
    wrapper: [
      /^An error occurred invoking '[^']*'(?:: |\.$)/, // An error occurred invoking 'book': {"error":"not_found"}
    ],
  },
};

const SDKS = Object.values(SDK_WORDING);

export type Form = Exclude<keyof SdkWording, 'fields'>;

/** The SDKs that word this kind of failure so. */
export function sdksSaying(form: Form, message: string): SdkWording[] {
  return SDKS.filter((sdk) => sdk[form]?.some((pattern) => pattern.test(message)));
}

export function withoutWrappers(message: string): string {
  return SDKS.flatMap(({ wrapper = [] }) => wrapper).reduce((rest, wrapper) => rest.replace(wrapper, ''), message);
}
