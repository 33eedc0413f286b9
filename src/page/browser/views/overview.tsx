import type { VNode } from 'preact';
import { isStandstill } from '../../../report/analysis/findings/findings.js';
import { releaseChanges } from '../../../report/analysis/releases.js';
import { headline } from '../../../report/view/sentences.js';
import { filters, searchWords } from '../address.js';
import { Charts } from '../charts/charts.js';
import { source, type Report } from '../data/source.js';
import { CallList } from '../parts/call-list.js';
import { Notice } from '../parts/card.js';
import { Findings } from '../parts/findings.js';
import * as part from '../parts/report-tables.js';
import { Welcome } from '../parts/welcome.js';
import { ReleaseTable } from './releases.js';
import { WithReport } from './report.js';
import { SessionList } from './sessions.js';

export function Overview(): VNode {
  return (
    <WithReport>
      {(report) => (searchWords().length > 0 ? <Everything report={report} /> : <Summary report={report} />)}
    </WithReport>
  );
}

function Summary({ report }: { report: Report }): VNode {
  const { totals, timeline, releases, findings } = report;
  return (
    <>
      {timeline ? (
        <Charts totals={totals} timeline={timeline} releases={releaseChanges(releases)} />
      ) : source.isLive && !findings.some(isStandstill) ? (
        <Welcome answer={report} />
      ) : (
        <Notice>{headline(report)}</Notice>
      )}
      <div class={source.isLive ? 'beside' : 'stack'}>
        <div class="stack">
          {(timeline || findings.length > 0) && <Findings report={report} />}
          <part.ServerTable report={report} />
        </div>
        {source.isLive && <CallList filter={filters()} form="feed" />}
      </div>
      <part.ToolTable report={report} />
      <part.ReadTables report={report} />
      <part.Notes report={report} />
    </>
  );
}

/** A search from here looks through every view. */
function Everything({ report }: { report: Report }): VNode {
  return (
    <>
      <Findings report={report} />
      <part.ServerTable report={report} />
      <part.ToolTable report={report} />
      <part.FailureTable report={report} />
      <part.ReadTables report={report} />
      <ReleaseTable report={report} />
      <div class="pairs">
        <part.SenderTables report={report} />
        <part.ContextTable report={report} />
        <part.TransitionTable report={report} />
        <part.UnusedTools report={report} />
      </div>
      <part.Notes report={report} />
      <CallList filter={filters()} form="brief" />
      <SessionList isBrief />
    </>
  );
}
