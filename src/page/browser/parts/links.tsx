import type { ComponentChildren, VNode } from 'preact';
import type { ToolName } from '../../../report/store/table.js';
import { hrefOfCall, hrefOfTool, hrefTo, type Given, type View } from '../address.js';
import { source } from '../data/source.js';

const HEALTH = { good: 90, fair: 70 };

export function CallLink({ id }: { id: string }): VNode {
  return (
    <a class="id" href={hrefOfCall(id)}>
      {id}
    </a>
  );
}

export function SessionLink({ id }: { id: string }): VNode {
  return (
    <a class="id" href={hrefTo('session', { id })}>
      {id}
    </a>
  );
}

export function ToolLink({ name, children }: { name: ToolName; children?: ComponentChildren }): VNode {
  return <a href={hrefOfTool(name)}>{children ?? name.tool}</a>;
}

interface FilterLinkProps {
  readonly view?: View;
  readonly filter: Given;
  readonly children: ComponentChildren;
}

/** A saved page cannot be filtered, and has only the text. */
export function FilterLink({ view = '', filter, children }: FilterLinkProps): VNode {
  return source.isLive ? <a href={hrefTo(view, filter)}>{children}</a> : <>{children}</>;
}

export function Health({ score }: { score: number }): VNode {
  return <span class={`pill ${score >= HEALTH.good ? 'good' : score >= HEALTH.fair ? 'fair' : 'poor'}`}>{score}</span>;
}
