import { printable } from '../../format.js';

/** Text that is already HTML. Anything else placed in a `markup` template is escaped. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | readonly Content[];

export function markup(literals: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(literals.map((literal, index) => literal + render(contents[index] ?? false)).join(''));
}

export function card(title: string, content: Content): Markup {
  return markup`<section class="card"><h2>${title}</h2>${content}</section>`;
}

function render(content: Content): string {
  if (content === false) return '';
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(render).join('');
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
