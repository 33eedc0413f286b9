import { UNKNOWN_TOOL } from '../../../methods/outcome.js';
import { groupBy } from '../../statistics.js';
import { first, whereLabel, type Rows } from '../../store/rows.js';
import type { Table, ToolName } from '../../store/table.js';
import { figuresOf } from '../figures.js';
import { namer } from '../naming.js';
import type { Release } from '../releases.js';
import type { Repeats } from '../repeats.js';
import type { Server } from '../servers.js';
import { COST_PENALTY, MIN_CALLS_TO_SCORE, type Tool } from '../tools.js';
import type { Traffic } from '../traffic.js';
import { callerOutages } from './callers.js';
import { largeResponse, mostContext, slow } from './costs.js';
import { deadEnds } from './dead-ends.js';
import * as failing from './failing.js';
import type { Check, Evidence } from './finding.js';
import { loop } from './loops.js';
import { Mending } from './mended.js';
import { callsPerSession, cannotConnect, listingCost, unknownTools, unnamedFailures } from './servers.js';

/** How much of a request each kind costs: all of one that is lost, and a part of one that is only dearer than it need be. */
const WEIGHTS = {
  cannot_connect: 1,
  outage: 1,
  caller_outage: 1,
  server_exit: 1,
  bug: 1,
  first_call_success: 1,
  errors: 1,
  invalid_argument: 1,
  loop: 1,
  dead_end: 1,
  unflagged_error: 1,
  unknown_tool: 1,
  cancelled: 1,
  undeclared_argument: 0.5,
  empty: 0.5,
  large_response: COST_PENALTY,
  slow: COST_PENALTY,
  most_context: COST_PENALTY,
  listing_cost: COST_PENALTY,
};

export type FindingKind = keyof typeof WEIGHTS;
const KINDS = Object.keys(WEIGHTS);

export interface Finding {
  /** Null for a finding on a whole server. */
  readonly tool: string | null;
  readonly server: string | null;
  readonly kind: FindingKind;
  readonly message: string;
  readonly advice: string;
  readonly example_span_id?: string;
  /** The requests that it concerns, which for a server may be handshakes or listings, and their sessions. */
  readonly calls: number;
  readonly sessions: number;
  /** Only if the server's newest releases no longer raise it: the first of those. */
  readonly mended_in?: string;
}

/** The findings on one tool or one server, by their places in `findings`. */
export interface FindingGroup extends Pick<Finding, 'tool' | 'server'> {
  /** The costliest first. */
  readonly findings: readonly number[];
  /** Those that lead to the same advice as one of `findings`, and so need only be named. */
  readonly restated: readonly number[];
}

export interface Findings {
  /** Outages first, then the findings of the least healthy tool, and last those that are mended. */
  readonly findings: readonly Finding[];
  /** What cost the most calls and sessions first. */
  readonly finding_groups: readonly FindingGroup[];
}

interface Subjects {
  readonly traffic: Traffic;
  readonly tools: readonly Tool[];
  readonly servers: readonly Server[];
  readonly repeats: Repeats;
  readonly called: readonly ToolName[];
  readonly releases: readonly Release[];
}

type Checks = Partial<Record<FindingKind, Check>>;

/** True however few the calls. */
const FACTS: Checks = { server_exit: failing.serverExit, bug: failing.bug, unflagged_error: failing.unflaggedError };

/** Only for a tool with enough calls to have rates. */
const RATES: Checks = {
  first_call_success: failing.firstCallSuccess,
  errors: failing.errors,
  cancelled: failing.cancelled,
  empty: failing.empty,
  large_response: largeResponse,
  slow,
  invalid_argument: failing.invalidArgument,
};

export function findingsOf({ traffic, tools, servers, repeats, called, releases }: Subjects): Findings {
  const { table, filter, bounds } = traffic;
  const nameOf = namer(tools.map(({ name }) => name));
  const sessionsIn = sessionCounter(table);
  const mending = new Mending(table, releases);
  const costs = new Map<Finding, number>();
  const add = (
    subject: Pick<Finding, 'tool' | 'server'>,
    lead: string,
    kind: FindingKind,
    evidence?: Evidence,
  ): void => {
    if (!evidence) return;
    const { preface, sentence, note, advice, rows, example, mendedIn, lostCalls } = evidence;
    const shown = example !== undefined &&
      traffic.isInBounds(example) && { example_span_id: table.ids(example).spanId };
    const finding = {
      ...subject,
      kind,
      message: [preface, lead, sentence, note].filter(Boolean).join(' '),
      advice,
      ...shown,
      calls: rows.length,
      sessions: sessionsIn(rows),
      ...(mendedIn !== undefined && { mended_in: mendedIn }),
    };
    costs.set(
      finding,
      WEIGHTS[kind] * (lostCalls === undefined ? finding.calls + finding.sessions : lostCalls + rows.length),
    );
  };

  const known = tools.filter(({ name }) => name.tool !== UNKNOWN_TOOL);
  const surroundings = { traffic, table, repeats };
  const patterns: Checks = {
    loop,
    dead_end: deadEnds(traffic, sessionsIn),
    undeclared_argument: failing.undeclaredArgument,
  };
  const trimmed = new Set<Tool>();
  for (const tool of known) {
    // An outage is of the latest calls, so no release has mended it.
    add(tool.name, nameOf(tool.name), 'outage', failing.outage(tool, surroundings));
    const checks = { ...FACTS, ...(tool.rows.length >= MIN_CALLS_TO_SCORE && RATES), ...patterns };
    for (const [kind, check] of Object.entries(checks)) {
      const evidence = mending.check(tool.name.server, tool.rows, (rows) =>
        check(rows === tool.rows ? tool : { ...tool, rows, figures: figuresOf(table, rows) }, surroundings),
      );
      add(tool.name, nameOf(tool.name), kind as FindingKind, evidence);
      if (kind === 'large_response' && evidence?.mendedIn !== undefined) trimmed.add(tool);
    }
  }
  const [hungriest, hunger] = mostContext(known, table, sessionsIn) ?? [];
  if (hungriest && !trimmed.has(hungriest)) add(hungriest.name, nameOf(hungriest.name), 'most_context', hunger);

  const hasSeveralServers = new Set(tools.map(({ name }) => name.server)).size > 1;
  for (const { name, rows } of tools.filter((tool) => tool.name.tool === UNKNOWN_TOOL)) {
    const { listed = [], calls = rows } =
      servers.find(({ report }) => report.server === table.route.at(first(rows)).host) ?? {};
    add(name, '', 'errors', unnamedFailures(table, rows, calls));
    const server = (hasSeveralServers && name.server) || 'the server';
    const unknownAmong = (own: Rows): Evidence | undefined =>
      unknownTools(
        table,
        own === calls ? rows : whereLabel(own, table.route, (route) => route.name === name),
        server,
        listed,
      );
    add(name, '', 'unknown_tool', mending.check(name.server, calls, unknownAmong));
  }

  let usual: number | undefined;
  const usualSession = (): number => (usual ??= callsPerSession(table, traffic.judged, sessionsIn));
  for (const server of servers) {
    const [subject, lead] = [{ tool: null, server: server.report.server }, server.report.server ?? 'The server'];
    for (const [tool, evidence] of callerOutages(traffic, server.calls)) {
      add(tool ?? subject, tool ? nameOf(tool) : lead, 'caller_outage', evidence);
    }
    add(subject, lead, 'cannot_connect', cannotConnect(server, traffic, sessionsIn, usualSession));
    if (!filter.tools && !bounds.tools) add(subject, lead, 'listing_cost', listingCost(server, called));
  }
  const findings = [...costs.keys()].sort(byUrgency);
  return { findings, finding_groups: groupsOf(findings, costs) };
}

export function isStandstill({ kind }: Finding): boolean {
  return kind === 'outage' || kind === 'cannot_connect';
}

function isMended({ mended_in }: Finding): boolean {
  return mended_in !== undefined;
}

function byUrgency(a: Finding, b: Finding): number {
  return Number(isStandstill(b)) - Number(isStandstill(a)) || Number(isMended(a)) - Number(isMended(b));
}

function groupsOf(findings: readonly Finding[], costs: ReadonlyMap<Finding, number>): FindingGroup[] {
  const ranked = findings
    .map((finding, index) => ({ ...finding, index, cost: costs.get(finding) as number }))
    .sort(
      (a, b) =>
        Number(isMended(a)) - Number(isMended(b)) || b.cost - a.cost || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind),
    );
  return [...groupBy(ranked, ({ tool, server }) => JSON.stringify([tool, server])).values()].map((own) => {
    const { tool, server } = own[0] as Finding;
    const byAdvice = [...groupBy(own.sort(byUrgency), ({ advice }) => advice).values()];
    const indexes = byAdvice.map((alike) => alike.map(({ index }) => index));
    return {
      tool,
      server,
      findings: indexes.flatMap((alike) => alike.slice(0, 1)),
      restated: indexes.flatMap((alike) => alike.slice(1)),
    };
  });
}

/** Counts the sessions and conversations that some rows are in. */
function sessionCounter(table: Table): (rows: Rows) => number {
  const countedIn = new Uint32Array(table.groups.size + 1);
  let round = 0;
  return (rows) => {
    let sessions = 0;
    countedIn[0] = ++round;
    for (let index = 0; index < rows.length; index++) {
      const visit = table.visit(rows[index] as number);
      if (countedIn[visit] !== round) sessions += 1;
      countedIn[visit] = round;
    }
    return sessions;
  };
}
