import { questionCommand } from './command.js';

export const sessions = questionCommand('sessions', {
  about: `Lists sessions, newest first. The calls of one conversation are one entry. Filters
choose the sessions that have a matching call; the figures are of all their calls.`,
});
