import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isStandstill, type Finding, type FindingGroup } from '../../../report/analysis/findings/findings.js';
import { counted } from '../../../report/format.js';
import type { ToolName } from '../../../report/store/table.js';
import { hasWords } from '../../../report/view/call-words.js';
import { furtherFindings, MOST_GROUPS } from '../../../report/view/report-text.js';
import * as say from '../../../report/view/sentences.js';
import { searchWords } from '../address.js';
import type { Report } from '../data/source.js';
import { Card, Empty, Prose } from './card.js';
import { CallLink, FilterLink, Health, ToolLink } from './links.js';

const MOST_IN_FULL = 2;
const MORE_GROUPS = 50;

/** Of one tool if it is named, and then all in full. */
export function Findings({ report, of }: { report: Report; of?: ToolName }): VNode | null {
  const [most, setMost] = useState(MOST_GROUPS);
  const words = searchWords();
  const isFound = (index: number): boolean => {
    const { tool, server, message, advice, example_span_id } = report.findings[index] as Finding;
    return hasWords(
      [tool, server, message, advice, example_span_id].map((text) => text?.replaceAll('`', '')),
      words,
    );
  };
  const groups = report.finding_groups
    .filter(({ tool, server }) => !of || (tool === of.tool && server === of.server))
    .map((group) =>
      words.length > 0
        ? { ...group, findings: [...group.findings, ...group.restated].filter(isFound), restated: [] }
        : group,
    )
    .filter(({ findings }) => findings.length > 0);
  if (groups.length === 0 && (of || words.length > 0)) return null;

  const isWhole = of !== undefined || words.length > 0;
  const left = groups.length - most;
  return (
    <Card title="Findings" aside={!of && groups.length > 1 && 'What cost the most calls and sessions first'}>
      {groups.length === 0 && <Empty>{say.noFindings(report)}</Empty>}
      <ol class="findings">
        {groups.slice(0, most).map((group) => (
          <li key={JSON.stringify([group.tool, group.server])}>
            {!of && <Subject group={group} report={report} />}
            <Group group={group} report={report} inFull={isWhole ? Infinity : MOST_IN_FULL} />
          </li>
        ))}
      </ol>
      {left > 0 && (
        <div class="foot">
          <button onClick={() => setMost(most + MORE_GROUPS)}>Show {Math.min(left, MORE_GROUPS)} more</button>
          {most === MOST_GROUPS && !isWhole && <small>{furtherFindings(report)}</small>}
        </div>
      )}
    </Card>
  );
}

interface GroupProps {
  readonly group: FindingGroup;
  readonly report: Report;
}

function Subject({ group: { tool, server, findings }, report }: GroupProps): VNode {
  const worst = report.findings[findings[0] as number] as Finding;
  const health = report.tools.find((own) => own.tool === tool && own.server === server)?.health ?? null;
  const serverLink = server !== null && <FilterLink filter={{ server }}>{server}</FilterLink>;
  return (
    <div class="subject">
      <h3>{tool === null ? serverLink || 'The server' : <ToolLink name={{ tool, server }} />}</h3>
      {server !== null && <small>{tool === null ? 'server' : `on ${server}`}</small>}
      {isStandstill(worst) && <span class="pill poor">not working</span>}
      <small class="cost">
        {worst.sessions > 0 && `in ${counted(worst.sessions, 'session')}`}
        {health !== null && (
          <span>
            health <Health score={health} />
          </span>
        )}
      </small>
    </div>
  );
}

function Group({ group, report, inFull }: GroupProps & { inFull: number }): VNode {
  const at = (index: number): Finding => report.findings[index] as Finding;
  const named = [...group.findings.slice(inFull), ...group.restated].map(at);
  return (
    <>
      {group.findings.slice(0, inFull).map(at).map(paragraph)}
      {named.length > 0 && (
        <details key="also">
          <summary>{say.alsoSentence(named)}</summary>
          {named.map(paragraph)}
        </details>
      )}
    </>
  );
}

function paragraph(finding: Finding, index: number, all: readonly Finding[]): VNode {
  const { kind, message, advice, example_span_id: example } = finding;
  return (
    <div class="finding" key={`${kind} ${index - all.findIndex((other) => other.kind === kind)}`}>
      <p class="message">
        <Prose text={message} />
      </p>
      <p class="advice">
        <Prose text={advice} />{' '}
        {example !== undefined && (
          <span class="example">
            Example: <CallLink id={example} />
          </span>
        )}
      </p>
    </div>
  );
}
