/** What was read and what was passed over. Filled in as the source is read. */
export interface InputTally {
  spans: number;
  damaged_lines: number;
  /** `file:line` of the first damaged line. */
  first_damage: string | null;
  /** Calls that lack an id, a time, a span kind or a known outcome. */
  unreadable_spans: number;
  /** Files that hold no spans, or that could not be read to their end. */
  skipped_files: string[];
  /** Traces that Tempo found but would not give whole. */
  incomplete_traces: string[];
  /** Calls answered with a task whose end is not in the source. */
  unfinished_tasks: number;
  /** Whole sentences on what the source may have left out. */
  source_warnings: string[];
}

export function emptyTally(): InputTally {
  return {
    spans: 0,
    damaged_lines: 0,
    first_damage: null,
    unreadable_spans: 0,
    skipped_files: [],
    incomplete_traces: [],
    unfinished_tasks: 0,
    source_warnings: [],
  };
}
