import { questionCommand } from './command.js';

export const show = questionCommand('show', {
  about: `Prints one call with its scrubbed bodies and record ids. The id is a span, trace
or request id. If it names several calls, the newest is shown and the rest listed.`,
});
