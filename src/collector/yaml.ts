/** What fits in 120 columns at the depth where patterns stand. */
const WIDTH = 104;

/** The Collector reads `${` as a variable and `$$` as `$`, so a capture group's `$1` is written `$$1`. */
export function escapeDollars(text: string): string {
  return text.replace(/\$(?=[\d{$])/g, (dollar) => dollar + dollar);
}

export function indent(depth: number, text: string): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(depth));
}

export function listItem(text: string): string {
  return `- ${indent(2, text).trimStart()}`;
}

/** A pattern as a YAML scalar. Only the double-quoted form can be broken without adding a space. */
export function quotePattern(pattern: string): string {
  const text = escapeDollars(pattern);
  if (text.length <= WIDTH) return `'${text.replaceAll("'", "''")}'`;
  const lines: string[] = [];
  let line = '';
  for (const piece of JSON.stringify(text).split(/(?<=\|)(?! )/)) {
    if (line !== '' && line.length + piece.length > WIDTH) {
      lines.push(line);
      line = '';
    }
    line += piece;
  }
  return [...lines, line].join('\\\n');
}
