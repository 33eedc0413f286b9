import { skimmed } from '../taps/bytes/frame.js';
import type { Sighting } from '../taps/bytes/observer.js';
import { say, sayOnce } from './process.js';
import type { Batch } from './thread-state.js';

const MIB = 1024 * 1024;
const BATCH = { sightings: 128, weight: MIB / 2 };
/** A sighting weighs its text and this. */
const WEIGHT_OF_A_SIGHTING = 256;
const LARGE_FRAME = 64 * 1024;
const WEIGHT = {
  /** What is posted is held twice. */
  mostPosted: 8 * MIB,
  skimFrom: 128 * MIB,
  dropFrom: 160 * MIB,
  dropUntil: 80 * MIB,
};

function charactersIn(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 1;
  let characters = 1;
  for (const name in value) characters += charactersIn((value as Record<string, unknown>)[name]);
  return characters;
}

/** What was seen and is not yet read. It stays here until it is, so that it outlives a thread that dies. */
export class Backlog {
  readonly #batches: Batch[] = [];
  #gathered: Sighting[] = [];
  #gatheredWeight = 0;
  #followsGap = false;
  #weight = 0;
  #sightings = 0;
  #posted = { batches: 0, weight: 0 };
  #isDropping = false;

  get sightings(): number {
    return this.#sightings;
  }

  /** Of the batch that is being read. */
  get mebibytesAtHand(): number {
    return Math.floor((this.#batches[0]?.weight ?? 0) / MIB);
  }

  get isDropping(): boolean {
    return this.#isDropping;
  }

  get hasFullBatch(): boolean {
    return this.#gathered.length >= BATCH.sightings || this.#gatheredWeight >= BATCH.weight;
  }

  get hasUnposted(): boolean {
    return this.#posted.batches < this.#batches.length;
  }

  add(seen: Sighting): void {
    if (this.#isDropping) return;
    const sighting = this.#weight < WEIGHT.skimFrom ? seen : lightened(seen);
    const weight = WEIGHT_OF_A_SIGHTING + charactersIn(sighting);
    this.#gathered.push(sighting);
    this.#gatheredWeight += weight;
    this.#weight += weight;
    this.#sightings += 1;
    if (this.#weight < WEIGHT.dropFrom) return;
    this.seal();
    this.#isDropping = this.#followsGap = true;
    say('calls are passing with no span: tracing cannot keep up');
  }

  /** Makes a batch of what has gathered. */
  seal(isLast = false): void {
    if (this.#gathered.length === 0 && !isLast) return;
    const batch = { sightings: this.#gathered, weight: this.#gatheredWeight, followsGap: this.#followsGap, isLast };
    this.#batches.push(batch);
    this.#gathered = [];
    this.#gatheredWeight = 0;
    this.#followsGap = false;
  }

  /** Nothing while the thread has enough to go on with. */
  nextToPost(): Batch | undefined {
    const batch = this.#posted.weight < WEIGHT.mostPosted ? this.#batches[this.#posted.batches] : undefined;
    if (!batch) return undefined;
    this.#posted.batches += 1;
    this.#posted.weight += batch.weight;
    return batch;
  }

  forgetRead(batches: number): void {
    for (const { sightings, weight } of this.#batches.splice(0, batches)) {
      this.#posted.batches -= 1;
      this.#posted.weight -= weight;
      this.#weight -= weight;
      this.#sightings -= sightings.length;
    }
    this.#isDropping &&= this.#weight > WEIGHT.dropUntil;
  }

  /** For another thread, which is spared what the last had begun on: that may be what it died of. */
  rewind(sightingsBegun: number): void {
    const [first] = this.#batches;
    if (first) this.#batches[0] = { ...first, sightings: first.sightings.slice(sightingsBegun) };
    this.#sightings -= sightingsBegun;
    this.#posted = { batches: 0, weight: 0 };
  }
}

function lightened(sighting: Sighting): Sighting {
  const { frame } = sighting;
  if (typeof frame !== 'string' || frame.length < LARGE_FRAME) return sighting;
  sayOnce('large messages come faster than they can be read, so some spans have no body and no hash');
  return { ...sighting, frame: skimmed(frame) };
}
