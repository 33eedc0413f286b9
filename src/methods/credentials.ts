const CREDENTIAL = /authori[sz]ation|api[-_]?key|token|secret|passw|credential|bearer|jwt|(?:^|[-_])(?:auth|key)$/i;

/** Whether a header or a query parameter of this name is meant to prove who the caller is. */
export function namesCredential(name: string): boolean {
  return CREDENTIAL.test(name);
}

const SHORTEST_TOKEN_PIECE = 8;

/** Whether an id would give away a part of a token. */
export function sharesTextWith(id: string, token: unknown): boolean {
  if (typeof token !== 'string' || token === '') return false;
  if (token.includes(id) || id.includes(token)) return true;
  for (let start = 0; start + SHORTEST_TOKEN_PIECE <= id.length; start++) {
    if (token.includes(id.slice(start, start + SHORTEST_TOKEN_PIECE))) return true;
  }
  return false;
}
