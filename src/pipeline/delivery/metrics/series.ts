import type { Attributes } from '@opentelemetry/api';

/** The limit and the marker of OpenTelemetry's own SDK. */
const MOST_SERIES = 2_000;
const OVERFLOW: Attributes = { 'otel.metric.overflow': true };

export interface Series<State> {
  readonly attributes: Attributes;
  readonly state: State;
}

/** The state of one instrument for each set of attributes. */
export class SeriesTable<State> {
  readonly #newState: () => State;
  readonly #bySortedAttributes = new Map<string, Series<State>>();
  /** Callers write their attributes in the same order every time, so sorting them is needed only once. */
  readonly #bySpelling = new Map<string, State>();

  constructor(newState: () => State) {
    this.#newState = newState;
  }

  get all(): Series<State>[] {
    return [...this.#bySortedAttributes.values()];
  }

  stateOf(attributes: Attributes = {}): State {
    let spelling = '';
    for (const key in attributes) spelling += `${key}\0${attributes[key] as string}\0`;
    const known = this.#bySpelling.get(spelling);
    if (known) return known;
    const isFull = this.#bySortedAttributes.size >= MOST_SERIES - 1;
    const { state } = this.#seriesOf(isFull ? OVERFLOW : attributes);
    if (!isFull) this.#bySpelling.set(spelling, state);
    return state;
  }

  clear(): void {
    this.#bySortedAttributes.clear();
    this.#bySpelling.clear();
  }

  #seriesOf(attributes: Attributes): Series<State> {
    const entries = Object.entries(attributes).filter(([, value]) => value !== undefined);
    const key = JSON.stringify(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
    let series = this.#bySortedAttributes.get(key);
    if (!series) {
      series = { attributes: Object.fromEntries(entries), state: this.#newState() };
      this.#bySortedAttributes.set(key, series);
    }
    return series;
  }
}
