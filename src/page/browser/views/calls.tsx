import type { VNode } from 'preact';
import { filters } from '../address.js';
import { CallList } from '../parts/call-list.js';

export function Calls(): VNode {
  return <CallList filter={filters()} form="pages" />;
}
