import type { VNode } from 'preact';
import { jsonLines } from '../../../report/format.js';

/** A key with its colon, or else a string. */
const TOKEN = /("(?:[^"\\]|\\.)*":?)/;
const REDACTED = /(\[redacted[^\]]*\])/;

export function Body({ title, value, isCut }: { title: string; value: unknown; isCut: boolean }): VNode {
  return (
    <section class="body">
      <h3>
        {title} {isCut && <small>truncated</small>}
      </h3>
      {value === null ? (
        <p class="empty">Not recorded.</p>
      ) : (
        <pre tabIndex={0}>
          {jsonLines(value).map((line) => (
            <span class="line">{line.split(TOKEN).map(coloured)}</span>
          ))}
        </pre>
      )}
    </section>
  );
}

function coloured(token: string, index: number): VNode | string {
  if (index % 2 === 0) return token;
  const parts = token.split(REDACTED).map((part, at) => (at % 2 === 1 ? <mark>{part}</mark> : part));
  return <span class={token.endsWith(':') ? 'key' : 'text'}>{parts}</span>;
}
