import type { Traffic } from '../report/analysis/traffic.js';
import { ask, type Door } from '../report/queries/ask.js';
import { FILTERS } from '../report/queries/filters.js';
import { jsonSchemaOf, text, type Given, type Parameters } from '../report/queries/parameter.js';
import { QUESTIONS, type AnswerTo, type QuestionName } from '../report/queries/questions.js';
import { callBlocks, sessionBlocks, sessionListBlocks, shownCallBlocks } from './call-lines.js';
import type { Block, Reply } from './pages.js';
import { comparisonBlocks, contextLines, reportBlocks } from './report-lines.js';

const USUAL_LIMIT = 20;

type Filter = keyof typeof FILTERS;

/** A tool takes every filter, but lists only those that are often of use with it: the list is read in each session. */
interface Row<Name extends QuestionName> {
  readonly question: Name;
  readonly description: string;
  readonly filters: readonly Filter[];
  readonly blocks: (answer: AnswerTo<Name>, traffic: Traffic) => Block[];
  readonly isEmpty?: (answer: AnswerTo<Name>) => boolean;
}

export interface LogTool {
  readonly description: string;
  readonly inputSchema: ReturnType<typeof jsonSchemaOf>;
  /** Throws a `UserError` that says how to mend a wrong argument. */
  reply(door: Door, given: Given): Reply;
}

const CURSOR = text('cursor', 'From the end of the last page');
const LISTED = {
  ...FILTERS,
  service: { ...FILTERS.service, description: "The server's key in the client's settings" },
};
const LIMIT_IN_WORDS = `Entries to give: ${USUAL_LIMIT} by default`;

function tool<Name extends QuestionName>({ question, description, filters, blocks, isEmpty }: Row<Name>): LogTool {
  const { all: _all, limit, ...own }: Parameters = QUESTIONS[question].parameters;
  const listed = Object.fromEntries(filters.map((name) => [name, LISTED[name]]));
  const parameters = {
    ...own,
    ...(limit && { limit: { ...limit, description: LIMIT_IN_WORDS } }),
    ...listed,
    cursor: CURSOR,
  };

  const reply = (door: Door, given: Given): Reply => {
    const asked = ask(question, limit ? { ...given, limit: given.limit ?? USUAL_LIMIT } : given);
    const answer = asked.answer(door);
    const { next_cursor: cursor } = answer as { next_cursor?: string | null };
    const [first = [], ...rest] = blocks(answer, asked.traffic(door));
    return {
      blocks: [[...contextLines(answer), ...first], ...rest],
      isEmpty: isEmpty?.(answer),
      next: cursor ? (): Reply => reply(door, { ...given, cursor }) : undefined,
    };
  };
  return { description, inputSchema: jsonSchemaOf(parameters), reply };
}

const WHERE: readonly Filter[] = ['since', 'until', 'service', 'server', 'tool'];

export const TOOLS: ReadonlyMap<string, LogTool> = new Map(
  Object.entries({
    report: tool({
      question: 'report',
      description:
        "Start here to learn what is wrong with traced MCP servers: findings, each with advice and a call that shows it, then figures for each server and tool. Give a tool's name for its failures alone.",
      filters: [...WHERE, 'release', 'caller'],
      blocks: reportBlocks,
      isEmpty: ({ totals, findings }) => totals.calls + findings.length === 0,
    }),
    list_calls: tool({
      question: 'calls',
      description: 'Recent tool calls, newest first, with how each ended. For failures, give outcome: ["failed"].',
      filters: [...WHERE, 'outcome', 'reason', 'session', 'caller', 'client'],
      blocks: callBlocks,
      isEmpty: ({ calls }) => calls.length === 0,
    }),
    get_call: tool({
      question: 'show',
      description:
        'Why one call failed, what to change, and its session. Takes an id from another answer, or the "Trace ID" in a failed reply.',
      filters: [],
      blocks: shownCallBlocks,
    }),
    list_sessions: tool({
      question: 'sessions',
      description: 'Sessions and conversations, newest first, with their numbers of calls and failures.',
      filters: WHERE,
      blocks: sessionListBlocks,
      isEmpty: ({ sessions }) => sessions.length === 0,
    }),
    get_session: tool({
      question: 'session',
      description: "One session's calls in order, with failures, retries and pauses: what the agent tried.",
      filters: [],
      blocks: sessionBlocks,
    }),
    compare: tool({
      question: 'compare',
      description: 'What got worse or better since a time, or between two releases. Give either at or releases.',
      filters: WHERE,
      blocks: comparisonBlocks,
    }),
  }),
);
