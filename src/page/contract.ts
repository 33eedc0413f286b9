// What the browser is given: by the server on request, or inside a saved page.
import type { CallDetail, ListedCall } from '../report/analysis/call-json.js';
import type { ListedSession } from '../report/analysis/sessions.js';
import type { Timeline } from '../report/analysis/timeline.js';
import type { AnswerTo } from '../report/queries/questions.js';
import type { ToolName } from '../report/store/table.js';
import type { Excerpt } from '../report/view/call-words.js';
import type { GivenFilter } from '../report/view/context.js';

/** The id of the element in which a saved page has its data. */
export const SAVED_ID = 'saved';

export interface Followed {
  /** `own_folder` is the one that `setup` fills unless it is told otherwise. */
  readonly kind: 'own_folder' | 'folder' | 'file' | 'stdin' | 'backend';
  readonly name: string;
}

export interface About {
  /** What the server follows. A saved page names no path. */
  readonly sources: readonly Followed[];
  /** The filter that the command was given. */
  readonly bounds: GivenFilter;
  readonly with_bodies: boolean;
  /** The parts between which a trace's id belongs. */
  readonly trace_url?: readonly string[];
}

export interface News {
  /** Changes whenever an answer may have. */
  readonly version: number;
  /** To pass as `after` next time. */
  readonly arrived: number;
  /** Those that came in since `after`, the oldest first. */
  readonly calls: readonly ListedCall[];
}

export interface SavedTool extends ToolName {
  readonly timeline: Timeline | null;
  /** Span ids. */
  readonly samples: readonly string[];
}

export interface Saved {
  readonly about: About;
  readonly report: AnswerTo<'report'>;
  /** Where the report's lists were cut, if they had to be. */
  readonly most_rows: number | null;
  /** Those for which there was room. */
  readonly tools: readonly SavedTool[];
  readonly calls: readonly CallDetail[];
  readonly excerpts: readonly Excerpt[];
  readonly sessions: readonly ListedSession[];
}
