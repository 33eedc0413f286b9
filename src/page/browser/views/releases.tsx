import type { VNode } from 'preact';
import type { Change } from '../../../report/analysis/compare/compare.js';
import type { Release } from '../../../report/analysis/releases.js';
import type { AnswerTo } from '../../../report/queries/questions.js';
import { groupBy } from '../../../report/statistics.js';
import { hasWords } from '../../../report/view/call-words.js';
import { cameOrWent, changeInWords, comparisonNotes, noChanges } from '../../../report/view/compare-text.js';
import * as tables from '../../../report/view/tables.js';
import { filters, hrefTo, parameter, searchWords } from '../address.js';
import { useAnswer } from '../data/answers.js';
import { source, type Report } from '../data/source.js';
import { Answered, Card, Empty, Prose } from '../parts/card.js';
import { CallLink, FilterLink, ToolLink } from '../parts/links.js';
import { TableCard } from '../parts/table.js';
import { WithReport } from './report.js';

interface Step {
  readonly before: string;
  readonly after: string;
  readonly on: string | null;
}

/** For each release that followed another on its server, the earliest first. */
function stepsOf(releases: readonly Release[]): Map<Release, Step> {
  const byServer = groupBy(releases, ({ server }) => server);
  return new Map(
    releases.flatMap((own) => {
      const ofServer = byServer.get(own.server) ?? [];
      const before = ofServer[ofServer.indexOf(own) - 1]?.release;
      return before === undefined ? [] : [[own, { before, after: own.release, on: own.server }]];
    }),
  );
}

export function Releases(): VNode {
  const content = (report: Report): VNode => {
    const [before, after, on = null] = ['before', 'after', 'on'].map(parameter);
    const step = before && after ? { before, after, on } : [...stepsOf(report.releases).values()].at(-1);
    return (
      <>
        {report.releases.length === 0 && (
          <Card title="Releases">
            <Empty>
              No call names a release. It is the resource's service.version, or else the MCP server's version.
            </Empty>
          </Card>
        )}
        <ReleaseTable report={report} />
        {source.isLive && step && <Comparison key={JSON.stringify(step)} {...step} />}
      </>
    );
  };
  return <WithReport>{content}</WithReport>;
}

export function ReleaseTable({ report }: { report: Report }): VNode {
  const { title, columns } = tables.releaseTable(report);
  const steps = stepsOf(report.releases);
  const server: tables.Column<Release> = { title: 'Server', text: (own) => own.server ?? '-' };
  const compared: tables.Column<Release> = {
    title: 'What changed',
    text: (own) => (steps.has(own) ? `since ${steps.get(own)?.before}` : '-'),
  };
  const all = columns.filter((column) => column.title !== server.title).toSpliced(1, 0, server);
  return (
    <TableCard
      table={{
        title,
        columns: source.isLive && steps.size > 0 ? [...all, compared] : all,
        rows: report.releases.toReversed(),
      }}
      keyOf={(own) => [own.release, own.server]}
      cells={{
        Release: (own) => <FilterLink filter={{ release: own.release, server: own.server }}>{own.release}</FilterLink>,
        [compared.title]: (own) =>
          steps.has(own) && <a href={hrefTo('releases', { ...steps.get(own) })}>{compared.text(own)}</a>,
      }}
    />
  );
}

function Comparison({ before, after, on }: Step): VNode {
  const asking = useAnswer('compare', {
    ...filters(),
    ...(on !== null && { server: on }),
    releases: `${before},${after}`,
  });
  const content = (answer: AnswerTo<'compare'>): VNode | null => {
    const words = searchWords();
    const changes = answer.changes.filter(({ message }) => hasWords([message], words));
    if (changes.length === 0 && words.length > 0) return null;
    return (
      <Card title={`${on ?? 'Release'} ${before} to ${after}`} aside="Only changes that chance does not explain">
        {changes.length === 0 && <Empty>{noChanges(answer)}</Empty>}
        <ul class="changes">{changes.map(item)}</ul>
        <ul class="sentences">
          {comparisonNotes(answer).map((note) => (
            <li>{note}</li>
          ))}
        </ul>
      </Card>
    );
  };
  return <Answered asking={asking}>{content}</Answered>;
}

function item(change: Change): VNode {
  const { tool, worse, failure } = change;
  const message = changeInWords(change);
  const [verdict, tone] = worse ? ['worse', 'poor'] : cameOrWent(change) ? ['other', ''] : ['better', 'good'];
  const isNamed = message.startsWith(tool);
  return (
    <li>
      <span class={`pill ${tone}`}>{verdict}</span>
      <p>
        {isNamed && <ToolLink name={change} />}
        <Prose text={isNamed ? message.slice(tool.length) : message} />{' '}
        {failure && <CallLink id={failure.example_span_id} />}
      </p>
    </li>
  );
}
