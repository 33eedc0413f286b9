import { UserError } from '../../user-error.js';
import { callDetails } from '../analysis/call-json.js';
import { compareSides } from '../analysis/compare/compare.js';
import { sidesAt, sidesOfReleases, sidesOfSources, type Pair } from '../analysis/compare/sides.js';
import { positionIn, type Position } from '../analysis/cursor.js';
import { knownNames } from '../analysis/known-names.js';
import { arrivalsOf, findCall, listCalls } from '../analysis/lookup.js';
import { reportOn } from '../analysis/report.js';
import { samplesOf } from '../analysis/samples.js';
import { servicesOf } from '../analysis/services.js';
import { findSession } from '../analysis/session.js';
import { listSessions } from '../analysis/sessions.js';
import { surroundingsOfSpan } from '../analysis/surroundings.js';
import type { Traffic } from '../analysis/traffic.js';
import { callPageText, sessionPageText, sessionText, shownCallText } from '../view/call-text.js';
import { excerptOf } from '../view/call-words.js';
import { comparisonText } from '../view/compare-text.js';
import type { Context, Spelling } from '../view/context.js';
import { reportText } from '../view/report-text.js';
import { flag, integer, required, text, time } from './parameter.js';
import type { Arguments, Parameter, Parameters } from './parameter.js';
import { callsWith, searchBodies, sessionsWith } from './search.js';

const PAGE_SIZE = { usual: 50, most: 100 };

export interface Question<Own extends Parameters = Parameters, Answer = object> {
  /** One line, without a full stop. */
  readonly summary: string;
  /** Beside the filters, which every question takes. */
  readonly parameters: Own;
  /** `context` is the listings, failed connections, resources and prompts, and the calls before the period. */
  readonly needs: readonly ('context' | 'bodies')[];
  /** For what no one parameter can tell. Runs before anything is read. */
  check?(args: Arguments<Own>, asking: Asking): void;
  /** Plain JSON. `later` is a second source, where one was given. */
  answer(traffic: Traffic, args: Arguments<Own>, later?: Traffic): Answer;
  /** Questions without it serve the page and other commands, and are no commands themselves. */
  text?(answer: Answer & Context, spell: Spelling, args: Arguments<Own>): string[];
}

export interface Asking {
  readonly spell: Spelling;
  readonly hasLaterSource?: boolean;
}

function question<Own extends Parameters, Answer>(row: Question<Own, Answer>): Question<Own, Answer> {
  return row;
}

const count = (description: string): Parameter<number> =>
  integer('n', description, /^0*[1-9]\d*$/, 'a whole number above 0');
const pageSize = (limit = PAGE_SIZE.usual): number => Math.min(limit, PAGE_SIZE.most);

const limit = {
  ...count(`Entries a page: ${PAGE_SIZE.usual} by default, ${PAGE_SIZE.most} at most`),
  most: PAGE_SIZE.most,
};

const cursor: Parameter<Position> = {
  ...text('cursor', 'Continue after the page that gave this cursor'),
  parse(given, label) {
    const position = positionIn(given);
    if (position) return position;
    throw new UserError(`${label} is not valid. Pass the cursor of the previous page, unchanged.`);
  },
};

const releases: Parameter<Pair<string>> = {
  ...text('a,b', 'Compare the calls to release a with those to release b'),
  parse(given, label) {
    const [before, after, ...more] = given.split(',').map((release) => release.trim());
    if (before && after && before !== after && more.length === 0) return [before, after];
    throw new UserError(`${label} takes two different releases, as in 1.4.0,1.5.0, not "${given}".`);
  },
};

const search = text('words', 'Words that must all be there, in whatever case');
const onlyEndedOnFailure = flag('Only those whose last call failed');

/** All that can be asked of spans. The command, the page and the MCP tools are doors to this table. */
export const QUESTIONS = {
  report: question({
    summary: 'Findings with advice, and figures for each server and tool',
    parameters: { all: flag('Print every finding and every row, and not only what fits two screens') },
    needs: ['context'],
    answer: (traffic) => ({ filter: {}, ...reportOn(traffic) }),
    text: (report, spell, { all }) => reportText(report, spell, all),
  }),

  calls: question({
    summary: 'Calls, newest first, without their bodies',
    parameters: { limit, cursor },
    needs: [],
    answer: (traffic, args) => listCalls(traffic, pageSize(args.limit), args.cursor),
    text: callPageText,
  }),

  show: question({
    summary: 'One call, with its scrubbed bodies',
    parameters: { id: required(text('id', 'A span, trace or request id')) },
    needs: ['bodies'],
    answer: (traffic, { id }) => findCall(traffic, id),
    text: shownCallText,
  }),

  sessions: question({
    summary: 'Sessions and conversations, newest first',
    parameters: { ended_on_failure: onlyEndedOnFailure, limit, cursor },
    needs: ['context'],
    answer: (traffic, args) => listSessions(traffic, pageSize(args.limit), args.cursor, args.ended_on_failure),
    text: sessionPageText,
  }),

  session: question({
    summary: 'One session or conversation, as a timeline',
    parameters: {
      id: required(text('id', 'A session, conversation or trace id')),
      limit: count('Calls a page: all by default'),
      around: text('span id', 'Have this call in the middle of the page'),
      cursor,
    },
    needs: ['bodies'],
    answer: (traffic, { id, limit: size, around, cursor: from }) => findSession(traffic, id, { size, around, from }),
    text: sessionText,
  }),

  compare: question({
    summary: 'What changed since a time, between two releases, or between two sources',
    parameters: { at: time('Compare the calls before this time with the rest'), releases },
    needs: ['context'],
    check(args, { spell, hasLaterSource }) {
      if ([args.at !== undefined, args.releases, hasLaterSource].filter(Boolean).length === 1) return;
      throw new UserError(
        `compare takes either ${spell('at')} <time>, or ${spell('releases')} <before>,<after>, or two sources.`,
      );
    },
    answer(traffic, args, later) {
      if (later) return compareSides(sidesOfSources([traffic, later]));
      return compareSides(
        args.releases ? sidesOfReleases(traffic, args.releases) : sidesAt(traffic, args.at as number),
      );
    },
    text: comparisonText,
  }),

  arrivals: question({
    summary: 'The calls that have come in since an earlier answer, oldest first',
    parameters: {
      after: integer('n', 'The `arrived` of that answer; without it, the newest calls', /^\d+$/, 'a whole number'),
      limit: count('Leave out all but the last so many'),
    },
    needs: [],
    answer: (traffic, { after, limit: size }) =>
      arrivalsOf(traffic, size ?? (after === undefined ? PAGE_SIZE.usual : Infinity), after),
  }),

  search_calls: question({
    summary: 'Calls that have some words in what the page shows of them',
    parameters: { search, limit, cursor },
    needs: [],
    answer: (traffic, args) => listCalls(callsWith(traffic, args.search), pageSize(args.limit), args.cursor),
  }),

  search_bodies: question({
    summary: 'Calls that have some words only in their bodies',
    parameters: { search: required(search), limit, cursor },
    needs: ['bodies'],
    answer: (traffic, args) => searchBodies(traffic, args.search, pageSize(args.limit), args.cursor),
  }),

  search_sessions: question({
    summary: 'Sessions that have some words in their calls',
    parameters: { search, ended_on_failure: onlyEndedOnFailure, limit, cursor },
    needs: ['context'],
    answer: (traffic, args) =>
      listSessions(sessionsWith(traffic, args.search), pageSize(args.limit), args.cursor, args.ended_on_failure),
  }),

  surroundings: question({
    summary: 'The calls around one call, in brief',
    parameters: { id: required(text('id', 'A span id')) },
    needs: ['bodies'],
    answer(traffic, { id }) {
      const found = surroundingsOfSpan(traffic, id);
      return { excerpt: found ? excerptOf(traffic.table, found, callDetails(traffic, [...found.near])) : null };
    },
  }),

  samples: question({
    summary: 'For each tool: its timeline, and calls that show each way in which it ends',
    parameters: { limit: count(`So many tools, the most called: ${PAGE_SIZE.usual} by default`) },
    needs: ['bodies'],
    answer: (traffic, args) => ({ tools: samplesOf(traffic, args.limit ?? PAGE_SIZE.usual) }),
  }),

  names: question({
    summary: 'The values that each filter on a name can match',
    parameters: {},
    needs: ['context'],
    answer: (traffic) => ({ names: knownNames(traffic) }),
  }),

  services: question({
    summary: 'For each service and client: the last call, listing and failed connection',
    parameters: {},
    needs: ['context'],
    answer: (traffic) => ({ services: servicesOf(traffic) }),
  }),
};

export type QuestionName = keyof typeof QUESTIONS;

export type AnswerTo<Name extends QuestionName> = ReturnType<(typeof QUESTIONS)[Name]['answer']> & Context;
