/** Shorter values, such as `-y` and `1`, stand in all text. */
const SHORTEST = 4;
/** A key may be printed without the flag, header or URL that holds it. */
const PARTS = [/(?<=^-*[\w.-]+=).+/gs, /(?<=\b(?:Bearer|Basic) )\S+/gi, /(?<=\/\/[^\s/:@]*:)[^\s/]+(?=@)/g];
const KEY_LIKE = /[\w+-]{8,}/g;

function formsOf(value: string): string[] {
  const parts = PARTS.flatMap((part) => value.match(part) ?? []);
  const keys = (value.match(KEY_LIKE) ?? []).filter((run) => /\d/.test(run));
  return [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed()), ...parts, ...keys];
}

/** Gives a function that puts the names of a server's arguments and variables in the place of their values. */
export function hider(args: readonly string[], env: Readonly<Record<string, string>>): (text: string) => string {
  const values = [...args.map((value, at) => [`argument ${at + 1}`, value] as const), ...Object.entries(env)];
  const names = new Map(values.flatMap(([name, value]) => formsOf(value).map((form) => [form.trim(), name] as const)));
  const forms = [...names.keys()].filter((form) => form.length >= SHORTEST).sort((a, b) => b.length - a.length);
  return (text) => {
    let shown = '';
    for (let at = 0; at < text.length;) {
      const form = forms.find((known) => text.startsWith(known, at));
      shown += form ? `[${names.get(form)}]` : text[at];
      at += form?.length ?? 1;
    }
    return shown;
  };
}
