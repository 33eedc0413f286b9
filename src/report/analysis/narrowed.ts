import type { Rows } from '../store/rows.js';
import { Traffic } from './traffic.js';

/** Traffic with only some of its calls selected, chosen in a way that no filter has. */
export class Narrowed extends Traffic {
  readonly #calls: Rows;

  constructor(traffic: Traffic, calls: Rows) {
    super(traffic, traffic.filter);
    this.#calls = calls;
  }

  override get calls(): Rows {
    return this.#calls;
  }
}
