import type { VNode } from 'preact';
import { releaseChanges } from '../../../report/analysis/releases.js';
import type { ToolReport } from '../../../report/analysis/tools.js';
import { bytes, count } from '../../../report/format.js';
import { factsOf, hasWords } from '../../../report/view/call-words.js';
import { outcomesInWords } from '../../../report/view/tables.js';
import { filters, parameter, searchWords } from '../address.js';
import { Charts } from '../charts/charts.js';
import { useAnswer } from '../data/answers.js';
import { source, type Report } from '../data/source.js';
import { CallList } from '../parts/call-list.js';
import { CallRows } from '../parts/call-rows.js';
import { Answered, Card, Notice } from '../parts/card.js';
import { Findings } from '../parts/findings.js';
import { Health } from '../parts/links.js';
import * as part from '../parts/report-tables.js';
import { WithReport } from './report.js';

export function Tools(): VNode {
  return (
    <WithReport>
      {(report) => (
        <>
          <part.ToolTable report={report} most={25} />
          <part.FailureTable report={report} />
          <div class="pairs">
            <part.ContextTable report={report} />
            <part.TransitionTable report={report} />
            <part.UnusedTools report={report} />
          </div>
        </>
      )}
    </WithReport>
  );
}

export function Tool(): VNode {
  const [name, server] = [parameter('name'), parameter('on') ?? null];
  const detail = (report: Report): VNode => {
    const namesakes = report.tools.filter(({ tool }) => tool === name);
    // A call that was refused at the door names no server.
    const tool = namesakes.find((own) => own.server === server) ?? (server === null ? namesakes[0] : undefined);
    return tool ? <Detail report={report} tool={tool} /> : <Notice>No calls of {name} match.</Notice>;
  };
  return <WithReport>{detail}</WithReport>;
}

function Detail({ report, tool }: { report: Report; tool: ToolReport }): VNode {
  const { server, health, estimated_tokens, media_bytes } = tool;
  const filter = { ...filters(), tool: tool.tool, ...(server !== null && { server }) };
  const asking = useAnswer('samples', filter);
  const sampled = asking.answer?.tools.find((own) => own.server === server);
  const words = searchWords();
  const samples = sampled?.calls.filter((call) => hasWords(Object.values(factsOf(call)), words)) ?? [];
  const releases = releaseChanges(report.releases).filter((change) => change.server === server);
  const media = media_bytes > 0 ? ` and ${bytes(media_bytes)} of media` : '';
  return (
    <>
      <div class="title">
        <h2>{tool.tool}</h2>
        {server !== null && <small>on {server}</small>}
        {health !== null && (
          <small>
            health <Health score={health} />
          </small>
        )}
        <p>
          {outcomesInWords(tool)}. About {count(estimated_tokens)} tokens{media} in all.
        </p>
      </div>
      <Answered asking={asking}>
        {() => (
          <>
            {sampled?.timeline && words.length === 0 && (
              <Charts totals={tool} timeline={sampled.timeline} releases={releases} />
            )}
            <Findings report={report} of={tool} />
            <part.FailureTable report={report} of={tool} />
            {samples.length > 0 && (
              <Card title="Sample calls" aside="The newest of each way in which it ends">
                <CallRows title="Sample calls" calls={samples} />
              </Card>
            )}
            {source.isLive && <CallList filter={filter} form="brief" />}
            {!source.isLive && !sampled?.calls.length && (
              <Notice>Parts are left out to keep this page small; --tool gives one tool all the room.</Notice>
            )}
          </>
        )}
      </Answered>
    </>
  );
}
