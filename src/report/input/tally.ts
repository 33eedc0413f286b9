/** What was read and what was passed over. Filled in as the source is read. */
export interface InputTally {
  spans: number;
  damaged_lines: number;
  /** `file:line` of the first damaged line. */
  first_damage: string | null;
  /** Calls that lack an id, a time, a span kind or a known outcome. */
  unreadable_spans: number;
  /** JSON files that hold no OTLP spans. */
  skipped_files: string[];
}

export function emptyTally(): InputTally {
  return { spans: 0, damaged_lines: 0, first_damage: null, unreadable_spans: 0, skipped_files: [] };
}
