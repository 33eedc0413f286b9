import type { ComponentChildren, VNode } from 'preact';
import * as say from '../../../report/view/sentences.js';
import { filters } from '../address.js';
import { useAnswer } from '../data/answers.js';
import { source, type Report } from '../data/source.js';
import { Answered, Card, Empty } from '../parts/card.js';
import { Notes } from '../parts/report-tables.js';
import { Welcome } from '../parts/welcome.js';

/** For the views that are drawn from the report, which they share. */
export function WithReport({ children }: { children: (report: Report) => ComponentChildren }): VNode {
  const content = (report: Report): ComponentChildren => {
    const { totals, servers, resources, prompts } = report;
    if (totals.calls + servers.length + resources.length + prompts.length > 0) return children(report);
    return (
      <>
        {source.isLive ? (
          <Welcome answer={report} />
        ) : (
          <Card title="Calls">
            <Empty>{say.noCalls(report)}</Empty>
          </Card>
        )}
        <Notes report={report} />
      </>
    );
  };
  return (
    <Answered asking={useAnswer('report', filters())} isMain>
      {(report) => (
        <>
          {say.basisOfFindings(report).map((line) => (
            <p class="basis">{line}</p>
          ))}
          {content(report)}
        </>
      )}
    </Answered>
  );
}
