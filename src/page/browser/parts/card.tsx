import type { ComponentChildren, VNode } from 'preact';
import type { QuestionName, AnswerTo } from '../../../report/queries/questions.js';
import { filterLines } from '../../../report/view/context.js';
import type { Asking } from '../data/answers.js';

interface CardProps {
  readonly title: string;
  /** Beside the title. */
  readonly aside?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Card({ title, aside, children }: CardProps): VNode {
  return (
    <section class="card">
      <div class="heading">
        <h2>{title}</h2>
        {aside && <div class="aside">{aside}</div>}
      </div>
      {children}
    </section>
  );
}

export function Notice({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="notice" role="status">
      {children}
    </p>
  );
}

export function Empty({ children }: { children: ComponentChildren }): VNode {
  return <p class="empty">{children}</p>;
}

interface AnsweredProps<Name extends QuestionName> {
  readonly asking: Asking<Name>;
  /** The answer is a view's main one, and so tells of a mistyped filter and of a source that fails. */
  readonly isMain?: boolean;
  readonly children: (answer: AnswerTo<Name>) => ComponentChildren;
}

export function Answered<Name extends QuestionName>({ asking, isMain, children }: AnsweredProps<Name>): VNode {
  const { answer, refusal, isStale } = asking;
  const warnings = isMain && answer ? [...filterLines(answer, String).slice(1), ...answer.input.source_warnings] : [];
  return (
    <div class="answered" aria-busy={isStale}>
      {[refusal ?? [], warnings].flat().map((text) => (
        <Notice>{text}</Notice>
      ))}
      {answer ? children(answer) : refusal === undefined && <p class="loading">Reading…</p>}
    </div>
  );
}

/** Sets what stands in backticks as code. */
export function Prose({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</>;
}
