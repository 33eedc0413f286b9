/** Where in `_meta` Codex, VS Code and ChatGPT put the id of the conversation that a request comes from. */
export const CONVERSATION_KEYS = ['threadId', 'vscode.conversationId', 'openai/session'] as const;
