import { canonicalJson } from '../../privacy/canonical-json.js';
import { definitionDigest } from '../../privacy/hash.js';
import type { MethodRow } from '../row.js';
import { declaredName, toolsIn } from '../tool-list.js';
import { PLAIN } from './plain.js';

const MOST_TOOLS_ON_A_SPAN = 1_000;
const TOO_MANY_TOOLS = `a listing holds over ${MOST_TOOLS_ON_A_SPAN} tools; its span names only the first ${MOST_TOOLS_ON_A_SPAN}, and calls to the rest are recorded as usual`;

export const TOOL_LISTING: Omit<MethodRow, 'method'> = {
  ...PLAIN,
  tracedBy: ['server'],
  learn: ({ offer }, result, params) => offer.learnTools(result, !params.cursor),
  readReply(reading, reply, oversize) {
    PLAIN.readReply(reading, reply, oversize);
    const { record, side, settings, warn } = reading;
    if (reply.error !== undefined || side === 'client' || oversize !== undefined) return;
    const listed = toolsIn(reply.result);
    if (listed.length > MOST_TOOLS_ON_A_SPAN) warn(TOO_MANY_TOOLS);
    const tools = listed.slice(0, MOST_TOOLS_ON_A_SPAN);
    record.toolNames = tools.map((tool) => declaredName(tool.name, settings.rules));
    // Sorting keys does not change the length.
    const definitions = tools.map(canonicalJson);
    record.toolSchemaBytes = definitions.map((definition) => Buffer.byteLength(definition));
    record.toolDefinitionHashes = definitions.map(definitionDigest);
  },
};
