import { identityIn, Offer, type Identity } from '../../methods/offer.js';
import type { FoundTool, Tool } from '../../methods/tool-list.js';
import { Recent } from './recent.js';

const MIB = 1024 * 1024;
const MOST_BYTES = { common: 8 * MIB, callers: 16 * MIB };
const BYTES_OF_A_REFERENCE = 100;
/** After a deploy, callers are told the same again. Where tenants or replicas differ, they go on disagreeing. */
const DISPUTED_FOR_MS = 60 * 60_000;

/** The latest of what callers were told of one thing, and whether they were lately told otherwise. */
class Told<Value> {
  value: Value;
  #json: string;
  #disputedUntilMs = -Infinity;

  constructor(value: Value, json: string) {
    this.value = value;
    this.#json = json;
  }

  get isDisputed(): boolean {
    return performance.now() < this.#disputedUntilMs;
  }

  /** Gives whether it is news. */
  hear(value: Value, json: string): boolean {
    if (json === this.#json) return false;
    [this.value, this.#json] = [value, json];
    this.#disputedUntilMs = performance.now() + DISPUTED_FOR_MS;
    return true;
  }
}

/** What the servers behind a proxy have shown to any caller, by path. One origin may have a server at each. */
export class Offers {
  readonly tools = new Recent<string, Told<Tool>>(MOST_BYTES.common);
  readonly servers = new Recent<string, Told<Identity>>(MIB);
  /** Past the limit, the callers that were heard from longest ago go by what all were shown. */
  readonly listings = new Recent<CallersOffer, CallersOffer>(MOST_BYTES.callers, (offer) => offer.forgetTools());
  readonly #byPath = new Recent<string, Offer>(MIB);

  forNewCaller(path: string): CallersOffer {
    return new CallersOffer(this, path, this.#byPath.get(path) ?? this.#byPath.set(path, new Offer(), path.length));
  }
}

/**
 * What a server has shown to one caller. Another caller's listing vouches for a name, and for the rest of a tool only
 * while all callers are shown the same. It never says that a tool is missing.
 */
export class CallersOffer extends Offer {
  readonly madeAtMs: number = performance.now();
  readonly #all: Offers;
  readonly #path: string;
  /** Has what needs no more than a name vouched for: prompts, templates and tools that were never listed. */
  readonly #names: Offer;
  #bytes = 0;

  constructor(all: Offers, path: string, names: Offer) {
    super();
    this.#all = all;
    this.#path = path;
    this.#names = names;
  }

  override get serverInfo(): Identity | undefined {
    if (super.serverInfo) return super.serverInfo;
    const told = this.#all.servers.get(this.#path);
    return told?.isDisputed ? { name: told.value.name, version: undefined } : told?.value;
  }

  override tool(name: string): FoundTool {
    const own = super.tool(name);
    this.#all.listings.get(this);
    if (typeof own !== 'string') return own;
    const told = this.#all.tools.get(this.#keyOf(name));
    if (told) return told.isDisputed ? { name, standing: 'unlisted' } : { ...told.value, standing: 'outdated' };
    return own === 'absent' ? own : this.#names.tool(name);
  }

  override *tools(): Iterable<Tool> {
    const prefix = this.#keyOf('');
    for (const [key, told] of this.#all.tools.entries()) if (key.startsWith(prefix)) yield told.value;
  }

  override hasPrompt(name: string): boolean | undefined {
    return this.#names.hasPrompt(name);
  }

  override uriTemplates(): Iterable<string> {
    return this.#names.uriTemplates();
  }

  override outdatePrompts(): void {
    this.#names.outdatePrompts();
  }

  override learnPrompts(listResult: unknown): void {
    this.#names.learnPrompts(listResult);
  }

  override learnTemplates(listResult: unknown): void {
    this.#names.learnTemplates(listResult);
  }

  override learnUnlistedTool(name: string): void {
    this.#names.learnUnlistedTool(name);
  }

  override learnServer(info: unknown): void {
    super.learnServer(info);
    const identity = identityIn(info);
    if (!identity) return;
    const json = JSON.stringify(identity);
    const { servers } = this.#all;
    (
      servers.get(this.#path) ?? servers.set(this.#path, new Told(identity, json), this.#path.length + json.length)
    ).hear(identity, json);
  }

  override learnTools(listResult: unknown, isFirstPage: boolean): void {
    if (isFirstPage) this.#bytes = 0;
    super.learnTools(listResult, isFirstPage);
    this.#all.listings.set(this, this, this.#bytes);
  }

  /** Callers that are shown the same tool share one copy of it. */
  protected override kept(tool: Tool): Tool {
    const [key, json] = [this.#keyOf(tool.name), JSON.stringify(tool)];
    const known = this.#all.tools.get(key);
    const isNews = known?.hear(tool, json) ?? true;
    this.#bytes += isNews ? json.length : BYTES_OF_A_REFERENCE;
    return isNews
      ? this.#all.tools.set(key, known ?? new Told(tool, json), key.length + json.length).value
      : known!.value;
  }

  #keyOf(name: string): string {
    return `${this.#path} ${name}`;
  }
}
