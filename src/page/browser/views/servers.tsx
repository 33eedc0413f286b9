import type { VNode } from 'preact';
import { ReadTables, SenderTables, ServerTable } from '../parts/report-tables.js';
import { WithReport } from './report.js';

export function Servers(): VNode {
  return (
    <WithReport>
      {(report) => (
        <>
          <ServerTable report={report} most={50} />
          <ReadTables report={report} />
          <div class="pairs">
            <SenderTables report={report} />
          </div>
        </>
      )}
    </WithReport>
  );
}
