const RPC_LABEL = /\bMCP error -?\d+: /g;
const ZOD_PREAMBLE = /^(?:Input validation error: )?Invalid arguments for tool \S+:\s+(?:✖ )?/;
const ZOD_LABEL = /\bInvalid input: (?=expected )/g;
/** The first of Zod's issues, printed as JSON. */
const ZOD_ISSUE =
  /\[\s*\{[^{}]{0,400}?"path": ?\[(?<path>[^\]]{0,200})\],\s*"message": ?"(?<rule>(?:[^"\\]|\\.){1,200})"[^]*/;
const PYDANTIC_FAULT =
  /\b(?:ValidationError: )?\d{1,4} validation errors? for .{1,200}\n(?:(?<field>\S+)\n)? +(?<rule>.+?)(?: \[type=|$)[^]*/m;

const zodFault = (path: string, rule: string): string =>
  [path.match(/\w+/g)?.join('.'), rule.replaceAll('\\"', '"')].filter(Boolean).join(': ');

/** SDKs and validators open with words that are the same for every fault. The field and the broken rule take their place. */
export function withoutPreamble(message: string): string {
  return message
    .replace(RPC_LABEL, '')
    .replace(ZOD_PREAMBLE, 'Invalid arguments: ')
    .replace(ZOD_ISSUE, (_, path: string, rule: string) => zodFault(path, rule))
    .replace(ZOD_LABEL, '')
    .replace(PYDANTIC_FAULT, (_, field, rule) => ['validation error', field, rule].filter(Boolean).join(': '));
}
