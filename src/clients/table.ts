import type { Folders } from './folders.js';

export interface Client {
  /** What `--client` takes. */
  readonly id: string;
  readonly name: string;
  /** A `*` in a folder's name stands for any text. */
  readonly userFiles: (folders: Folders) => readonly string[];
  /** Relative to a project. They are never looked for, but tell whose a named file is. */
  readonly projectFiles: readonly string[];
  /** The ways from the top of a file to a table of servers. `*` is a project's folder. */
  readonly keys: readonly string[];
  /** What it replaces in a command, an argument or a value of `env`. The groups are `name` and `fallback`. */
  readonly variables: readonly RegExp[];
  /** Matches the name that it gives in a handshake. */
  readonly callsItself: RegExp;
  /** It refuses a file with a comment or a trailing comma. */
  readonly needsPlainJson?: boolean;
}

const AS_IN_VS_CODE = /\$\{(?:env:)?(?<name>[^}]+)\}/g;
const BRACED = /\$\{(?<name>\w+)(?::-(?<fallback>[^}]*))?\}/g;
const BARE = /\$(?<name>\w+)/g;
const AS_IN_OPENCODE = /\{(?:env:|(?=file:))(?<name>[^}]+)\}/g;

export const CLIENTS: readonly Client[] = [
  {
    id: 'claude-desktop',
    name: 'Claude Desktop',
    userFiles: ({ app, env }) => [
      `${app}/Claude/claude_desktop_config.json`,
      // The build from Microsoft's store has a private copy of that folder.
      ...(env.LOCALAPPDATA
        ? [`${env.LOCALAPPDATA}/Packages/Claude_*/LocalCache/Roaming/Claude/claude_desktop_config.json`]
        : []),
    ],
    projectFiles: [],
    keys: ['mcpServers'],
    variables: [],
    callsItself: /^claude-ai/i,
    needsPlainJson: true,
  },
  {
    id: 'claude-code',
    name: 'Claude Code',
    userFiles: ({ home, env }) => [`${env.CLAUDE_CONFIG_DIR || home}/.claude.json`],
    projectFiles: ['.mcp.json'],
    keys: ['mcpServers', 'projects.*.mcpServers'],
    variables: [BRACED],
    callsItself: /^claude-code/i,
    needsPlainJson: true,
  },
  {
    id: 'cursor',
    name: 'Cursor',
    userFiles: ({ home }) => [`${home}/.cursor/mcp.json`],
    projectFiles: ['.cursor/mcp.json'],
    keys: ['mcpServers'],
    variables: [AS_IN_VS_CODE],
    callsItself: /^cursor/i,
  },
  {
    id: 'vscode',
    name: 'VS Code',
    userFiles: ({ app }) => [`${app}/Code*/User/mcp.json`, `${app}/Code*/User/profiles/*/mcp.json`],
    projectFiles: ['.vscode/mcp.json'],
    keys: ['servers'],
    variables: [AS_IN_VS_CODE],
    callsItself: /^visual.studio.code/i,
  },
  {
    id: 'windsurf',
    name: 'Windsurf',
    userFiles: ({ home, config }) => [`${home}/.codeium/windsurf/mcp_config.json`, `${config}/devin/mcp_config.json`],
    projectFiles: [],
    keys: ['mcpServers'],
    variables: [AS_IN_VS_CODE],
    callsItself: /^windsurf/i,
  },
  {
    id: 'codex',
    name: 'Codex',
    userFiles: ({ home, env }) => [`${env.CODEX_HOME || `${home}/.codex`}/config.toml`],
    projectFiles: ['.codex/config.toml'],
    keys: ['mcp_servers'],
    variables: [],
    callsItself: /^codex/i,
  },
  {
    id: 'gemini-cli',
    name: 'Gemini CLI',
    userFiles: ({ home, env }) => [`${env.GEMINI_CLI_HOME || home}/.gemini/settings.json`],
    projectFiles: ['.gemini/settings.json'],
    keys: ['mcpServers'],
    variables: [BRACED, BARE],
    // The second is the name that `gemini mcp list` gives.
    callsItself: /^gemini|^mcp-test-client$/i,
  },
  {
    id: 'zed',
    name: 'Zed',
    userFiles: ({ app, config, platform }) => [
      `${platform === 'win32' ? `${app}/Zed` : `${config}/zed`}/settings.json`,
    ],
    projectFiles: ['.zed/settings.json'],
    keys: ['context_servers'],
    variables: [],
    callsItself: /^zed/i,
  },
  {
    id: 'cline',
    name: 'Cline',
    userFiles: ({ home, app, env }) => [
      env.CLINE_MCP_SETTINGS_PATH ||
        `${env.CLINE_DATA_DIR || `${env.CLINE_DIR || `${home}/.cline`}/data`}/settings/cline_mcp_settings.json`,
      `${app}/Code*/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json`,
    ],
    projectFiles: [],
    keys: ['mcpServers'],
    variables: [AS_IN_VS_CODE],
    callsItself: /cline/i,
  },
  {
    id: 'opencode',
    name: 'opencode',
    userFiles: ({ config }) => [`${config}/opencode/opencode.json`, `${config}/opencode/opencode.jsonc`],
    projectFiles: ['opencode.json', 'opencode.jsonc'],
    keys: ['mcp', 'mcp.servers'],
    variables: [AS_IN_OPENCODE],
    callsItself: /^opencode/i,
  },
];
