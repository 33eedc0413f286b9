import { fieldsOf, isFields, itemsOf } from './fields.js';
import { toolsIn, type FoundTool, type Tool } from './tool-list.js';

/** A server may make its tools, prompts and templates from data. */
const MOST_OF_A_KIND = 20_000;
const LONGEST_NAME = 2_048;

/** What a server says that it has. A name that the caller chose is exported only if it is found here. */
export interface Declarations {
  tool(name: string): FoundTool | Promise<FoundTool>;
  /** All that are known, for their words. */
  tools(): Iterable<Tool>;
  /** Undefined when that is not known. */
  hasPrompt(name: string): boolean | undefined;
  uriTemplates(): Iterable<string>;
}

/** A peer's name and version. The rest of what it says of itself, such as icons, may be of any size. */
export interface Identity {
  readonly name: string | undefined;
  readonly version: string | undefined;
}

export const shortText = (text: unknown): string | undefined =>
  typeof text === 'string' && text.length <= LONGEST_NAME ? text : undefined;

export function identityIn(info: unknown): Identity | undefined {
  return isFields(info) ? { name: shortText(info.name), version: shortText(info.version) } : undefined;
}

function addTexts(known: Set<string>, items: unknown, member: string): void {
  if (known.size > MOST_OF_A_KIND) known.clear();
  for (const item of itemsOf(items)) {
    const text = shortText(fieldsOf(item)[member]);
    if (text !== undefined) known.add(text);
  }
}

/** What a server's own replies have shown of it. Several conversations of one caller may share this. */
export class Offer implements Declarations {
  hasListedTools = false;
  /** Counts the times that the tools known so far were outdated. */
  edition = 0;
  #serverInfo: Identity | undefined;
  #isComplete = false;
  #hasFirstPage = false;
  #arePromptsComplete = false;
  // Made when needed, as a stateless server has an offer for each request.
  #tools: Map<string, { readonly tool: Tool; readonly edition: number }> | undefined;
  #prompts: Set<string> | undefined;
  #templates: Set<string> | undefined;
  readonly #onTool: ((tool: Tool) => void) | undefined;

  constructor(onTool?: (tool: Tool) => void) {
    this.#onTool = onTool;
  }

  get serverInfo(): Identity | undefined {
    return this.#serverInfo;
  }

  *tools(): Iterable<Tool> {
    for (const { tool } of this.#tools?.values() ?? []) yield tool;
  }

  tool(name: string): FoundTool {
    const known = this.#tools?.get(name);
    if (!known) return this.#isComplete ? 'absent' : 'unsure';
    return known.edition === this.edition ? known.tool : { standing: 'outdated', ...known.tool };
  }

  hasPrompt(name: string): boolean | undefined {
    return this.#prompts?.has(name) || (this.#arePromptsComplete ? false : undefined);
  }

  uriTemplates(): Iterable<string> {
    return this.#templates ?? [];
  }

  outdateTools(): void {
    this.edition += 1;
    this.#isComplete = this.#hasFirstPage = false;
  }

  outdatePrompts(): void {
    this.#arePromptsComplete = false;
  }

  learnServer(info: unknown): void {
    this.#serverInfo = identityIn(info) ?? this.#serverInfo;
  }

  /** A first page begins a new listing, and outdates the last. */
  learnTools(listResult: unknown, isFirstPage: boolean): void {
    if (isFirstPage) {
      this.outdateTools();
      this.#hasFirstPage = true;
    }
    for (const { name, annotations, inputSchema, outputSchema } of toolsIn(listResult)) {
      const tool = this.kept({ name, annotations, inputSchema, outputSchema });
      this.hasListedTools = true;
      this.#remember(tool);
      this.#onTool?.(tool);
    }
    this.#isComplete = this.#hasFirstPage && !fieldsOf(listResult).nextCursor;
  }

  learnUnlistedTool(name: string): void {
    this.#remember({ name, standing: 'unlisted' });
  }

  learnPrompts(listResult: unknown): void {
    const { prompts, nextCursor } = fieldsOf(listResult);
    addTexts((this.#prompts ??= new Set()), prompts, 'name');
    this.#arePromptsComplete = !nextCursor;
  }

  learnTemplates(listResult: unknown): void {
    addTexts((this.#templates ??= new Set()), fieldsOf(listResult).resourceTemplates, 'uriTemplate');
  }

  /** Frees the memory that its listing takes. */
  forgetTools(): void {
    this.outdateTools();
    this.#tools = undefined;
  }

  /** What is remembered of a listed tool. */
  protected kept(tool: Tool): Tool {
    return tool;
  }

  #remember(tool: Tool): void {
    if (!this.#tools || this.#tools.size > MOST_OF_A_KIND) {
      this.#hasFirstPage &&= !this.#tools;
      this.#isComplete &&= !this.#tools;
      this.#tools = new Map();
    }
    this.#tools.set(tool.name, { tool, edition: this.edition });
  }
}
