import type { Wording } from './phrasebook.js';

export type Verb = 'reads' | 'writes' | 'may_read' | 'may_write' | 'shell' | 'runs' | 'program';

/** The words of a tool's name. The examples are names, with spaces for underscores. */
export const VERBS: Wording<Verb> = {
  // The first of these two kinds decides: `get_update`, `add_to_list`.
  reads: [
    'get|list|search|find|read|fetch|lookup|retrieve', // get|list|search|find|read|fetch|lookup|retrieve update
    'show|view|describe|check|browse|grep|glob|ls', // show|view|describe|check|browse|grep|glob|ls update
  ],
  writes: [
    'create|add|insert|append|write|save|put|upsert', // create|add|insert|append|write|save|put|upsert list
    'update|edit|modify|patch|set|replace|rename|move', // update|edit|modify|patch|set|replace|rename|move list
    'delete|remove|drop|clear|reset|cancel|close|kill', // delete|remove|drop|clear|reset|cancel|close|kill list
    'send|invite|notify|publish|submit|upload|push|share', // send|invite|notify|publish|submit|upload|push|share list
    'enable|disable|toggle|stop|restart|apply|assign|mark', // enable|disable|toggle|stop|restart|apply|assign|mark list
    'click|press|navigate|wait|think|remember|mkdir|cd', // click|press|navigate|wait|think|remember|mkdir|cd list
  ],
  // These are nouns too, so they count only in a name that has neither of those: `post_search`, `book_history`.
  may_read: [
    'query|filter|history|log|status|info|details', // post query|filter|history|log|status|info|details
  ],
  may_write: [
    'post|reply|book|reserve|schedule|transfer|pay|refund', // post|reply|book|reserve|schedule|transfer|pay|refund
    'commit|merge|copy|archive|download|start|login|logout', // commit|merge|copy|archive|download|start|login|logout
  ],
  // The tool runs the caller's own code, if its name has a `shell`, or both `runs` and a `program`.
  shell: [
    'eval|evaluate|exec|shell|bash|terminal|repl', // eval|evaluate|exec|shell|bash|terminal|repl
  ],
  runs: [
    'run|execute', // run|execute code
  ],
  program: [
    'code|script|command|python|javascript|js', // run code|script|command|python|javascript|js
  ],
};
