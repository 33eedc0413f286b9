import { calls, listing } from './spans.js';

export const HOSTILE_MARKUP = `"'></td></svg></script><img src="data:," onerror="document.title='ran'"><script>document.title='ran'</script>&amp;`;
export const HOSTILE = `${HOSTILE_MARKUP}\u001b[2J\u009b31m\u202e\r\nforged`;

/** Calls with markup and terminal escapes in every text that a command prints. */
export function hostileSpans() {
  const texts = {
    'client.name': HOSTILE,
    error_code: HOSTILE,
    invalid_fields: [HOSTILE],
    record_ids: [HOSTILE],
    error_outline: HOSTILE,
    'server.name': HOSTILE,
  };
  const attributes = {
    'gen_ai.tool.call.arguments': JSON.stringify({ [HOSTILE]: HOSTILE }),
    'gen_ai.tool.call.result': HOSTILE,
  };
  return [
    ...calls(10, (n) => ({
      tool: HOSTILE,
      session: 's',
      outcome: 'invalid_arguments',
      with: { ...texts, 'server.version': `${n >> 2}${HOSTILE}` },
      attributes,
    })),
    listing({ [`dead ${HOSTILE}`]: 100 }),
  ];
}
