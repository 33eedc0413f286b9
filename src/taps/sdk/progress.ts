/** How far this copy of the package has got with the program's MCP code. */
export interface Progress {
  hasHookedSdk: boolean;
  hasTappedTransport: boolean;
  wasGivenObject: boolean;
}

export const progress: Progress = { hasHookedSdk: false, hasTappedTransport: false, wasGivenObject: false };
