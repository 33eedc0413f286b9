import type { VNode } from 'preact';
import type { Failure } from '../../../report/analysis/failures.js';
import { namer } from '../../../report/analysis/naming.js';
import type { ToolReport } from '../../../report/analysis/tools.js';
import { kindOf } from '../../../report/failure-kind.js';
import { bytes, count, percent } from '../../../report/format.js';
import type { ToolName } from '../../../report/store/table.js';
import { hasWords } from '../../../report/view/call-words.js';
import * as say from '../../../report/view/sentences.js';
import * as tables from '../../../report/view/tables.js';
import { hrefOfCall, hrefOfTool, searchWords } from '../address.js';
import { source, type Report } from '../data/source.js';
import { Card } from './card.js';
import { CallLink, FilterLink, Health, ToolLink } from './links.js';
import { TableCard } from './table.js';

export interface Props {
  readonly report: Report;
  readonly most?: number;
}

const keyOfTool = ({ tool, server }: ToolName): unknown => [tool, server];

export function ToolTable({ report, most }: Props): VNode {
  return (
    <TableCard
      table={tables.toolTable(
        report,
        report.tools.some(({ server }) => server !== null),
      )}
      most={most}
      keyOf={keyOfTool}
      hrefOf={hrefOfTool}
      wordsOf={({ failures }) => failures.flatMap(({ reason, outline, cause }) => [reason, outline, cause])}
      cells={{
        Tool: (tool) => <ToolLink name={tool} />,
        Health: ({ health }) => health !== null && <Health score={health} />,
      }}
      legend={say.TABLE_LEGEND}
    />
  );
}

const FIXES: tables.Column<Failure> = {
  title: 'When a retry worked',
  text({ fixed_by, fixed_by_repeating: unchanged }) {
    const changed = fixed_by.map(({ field, count: times }) => `${field} changed (${count(times)})`);
    return [...changed, ...(unchanged > 0 ? [`nothing changed (${count(unchanged)})`] : [])].join(', ') || '-';
  },
};

/** Of one tool if it is named. */
export function FailureTable({ report, most, of }: Props & { of?: ToolReport }): VNode {
  const { title, columns, rows } = tables.failureTable(of ? { ...report, tools: [of] } : report, 'page');
  const nameOf = namer(report.tools);
  const ofOne = columns
    .filter((column) => column.title !== 'Tool')
    .sort((a, b) => Number(b.title === 'Error') - Number(a.title === 'Error'));
  return (
    <TableCard
      table={{ title, rows, columns: of ? ofOne.toSpliced(-1, 0, FIXES) : columns }}
      most={most}
      keyOf={(failure) => [keyOfTool(failure), kindOf(failure)]}
      hrefOf={(failure) => hrefOfCall(failure.example_span_id)}
      cells={{
        Tool: (failure) => <ToolLink name={failure}>{nameOf(failure)}</ToolLink>,
        Example: (failure) => <CallLink id={failure.example_span_id} />,
      }}
    />
  );
}

export function ContextTable({ report: { tools, totals } }: Props): VNode {
  const shareOf = (tool: ToolReport): number => tool.text_bytes / totals.text_bytes;
  const nameOf = namer(tools);
  const columns: tables.Column<ToolReport>[] = [
    { title: 'Tool', text: nameOf },
    tables.numeric('Share', shareOf, percent),
    tables.numeric('Tokens', (tool) => tool.estimated_tokens, count),
  ];
  const rows = tools.filter((tool) => tool.estimated_tokens > 0).sort((a, b) => b.text_bytes - a.text_bytes);
  const share = (tool: ToolReport): VNode => (
    <span class="share" style={{ '--share': shareOf(tool) }}>
      {percent(shareOf(tool))}
    </span>
  );
  return (
    <TableCard
      table={{ title: 'Total context by tool', columns, rows }}
      keyOf={keyOfTool}
      cells={{ Tool: (tool) => <ToolLink name={tool}>{nameOf(tool)}</ToolLink>, Share: share }}
    />
  );
}

export function TransitionTable({ report }: Props): VNode {
  return (
    <TableCard
      table={tables.transitionTable(report)}
      keyOf={({ from, from_server, to, to_server }) => [from, from_server, to, to_server]}
    />
  );
}

export function UnusedTools({ report }: Props): VNode | null {
  const { dead_tools_by_server: rows, dead_tools_schema_bytes: size } = report;
  const title = 'Tools never called';
  if (rows.length === 0) return <Sentences title={title} texts={[say.deadToolsSentence(report)]} />;
  const columns: tables.Column<ToolName>[] = [
    { title: 'Tool', text: ({ tool }) => tool },
    { title: 'Server', text: ({ server }) => server ?? '-' },
  ];
  return (
    <TableCard
      table={{ title, columns, rows }}
      keyOf={keyOfTool}
      legend={`Their schemas take ${bytes(size)} in each listing.`}
    />
  );
}

export function ServerTable({ report, most }: Props): VNode {
  return (
    <TableCard
      table={{ ...tables.serverTable(report), rows: report.servers }}
      most={most}
      keyOf={({ server }) => server}
      cells={{ Server: ({ server }) => server !== null && <FilterLink filter={{ server }}>{server}</FilterLink> }}
    />
  );
}

export function SenderTables({ report }: Props): VNode {
  return (
    <>
      <TableCard
        table={tables.clientTable(report)}
        keyOf={({ client }) => client}
        cells={{ Client: ({ client }) => client !== null && <FilterLink filter={{ client }}>{client}</FilterLink> }}
      />
      <TableCard
        table={tables.callerTable(report)}
        keyOf={({ caller }) => caller}
        cells={{ Caller: ({ caller }) => <FilterLink filter={{ caller }}>{caller}</FilterLink> }}
      />
    </>
  );
}

export function ReadTables({ report }: Props): VNode {
  const reads = [tables.readTable('Resource', report.resources), tables.readTable('Prompt', report.prompts)];
  return (
    <>
      {reads.map((table) => (
        <TableCard table={table} keyOf={({ name, server }) => [name, server]} />
      ))}
    </>
  );
}

export function Notes({ report }: Props): VNode | null {
  return (
    <Sentences
      title="Notes"
      texts={[...source.notes, ...say.reportNotes(report, searchWords().length > 0 ? Infinity : 20)]}
    />
  );
}

export function Sentences({ title, texts }: { title: string; texts: readonly string[] }): VNode | null {
  const found = texts.filter((text) => hasWords([text], searchWords()));
  if (found.length === 0) return null;
  return (
    <Card title={title}>
      <ul class="sentences">
        {found.map((text) => (
          <li>{text}</li>
        ))}
      </ul>
    </Card>
  );
}
