/** The build puts the browser's code here. */
declare const PAGE_SCRIPT: string;
declare const PAGE_STYLE: string;

export const SCRIPT = PAGE_SCRIPT;
export const STYLE = PAGE_STYLE;

/** Nothing is allowed but what the caller adds. With trusted types, no text can be made into markup or code. */
export const POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";

/** `head` and `body` are markup. */
export function documentOf(head: string, body = ''): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>mcp-spans</title>
${head}
</head>
<body>
<noscript>This page needs JavaScript. <code>mcp-spans report</code> prints the same as text.</noscript>
<div id="page"></div>
${body}
</body>
</html>
`;
}
