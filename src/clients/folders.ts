import { homedir } from 'node:os';

/** Where programs keep a user's settings. */
export interface Folders {
  readonly home: string;
  /** The system's place for desktop applications. */
  readonly app: string;
  /** `~/.config`, which some programs use on every system. */
  readonly config: string;
  readonly env: NodeJS.ProcessEnv;
  readonly platform: NodeJS.Platform;
}

export function userFolders(env = process.env, platform = process.platform, home = homedir()): Folders {
  const config = env.XDG_CONFIG_HOME || `${home}/.config`;
  const apps: Partial<Record<NodeJS.Platform, string>> = {
    darwin: `${home}/Library/Application Support`,
    win32: env.APPDATA || `${home}/AppData/Roaming`,
  };
  return { home, app: apps[platform] ?? config, config, env, platform };
}

/** A client's file is read by no shell, so a path in it may still have its tilde. */
export function withHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir());
}

export function withTilde(path: string): string {
  const rest = path.slice(homedir().length);
  return path.startsWith(homedir()) && /^(?:$|[/\\])/.test(rest) ? `~${rest}` : path;
}
