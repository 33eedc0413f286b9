import { questionCommand } from './command.js';

export const session = questionCommand('session', {
  about: `Prints the calls of one session, oldest first, with their scrubbed arguments,
failures, pauses and retries. A conversation id gives its calls to every server,
and a trace id serves where there is neither.`,
});
