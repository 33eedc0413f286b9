import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect } from 'vitest';
import { BIN } from '../report/command.js';

export const MOST_BYTES = 8_000;

/** The official client, connected to a Node program. */
export async function clientOf(args, env = {}) {
  const client = new Client({ name: 'clerk', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  return client;
}

/** `mcp-spans mcp`. Every answer is held to its size, and to being text alone. */
export async function startLogServer(args, before = []) {
  const client = await clientOf([...before, BIN, 'mcp', ...args]);
  const call = async (name, given = {}) => {
    const result = await client.callTool({ name, arguments: given });
    expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThanOrEqual(MOST_BYTES);
    expect([result.content.length, result.structuredContent]).toEqual([1, undefined]);
    return { text: result.content[0].text, isError: result.isError === true };
  };
  const textOf = (isError) => async (name, given) => {
    const answer = await call(name, given);
    expect(answer.isError, answer.text).toBe(isError);
    return answer.text;
  };
  const ask = textOf(false);
  const pagesOf = async (name, given) => {
    const page = await ask(name, given);
    const [, cursor] = /cursor: "(\w+)"$/.exec(page) ?? [];
    return cursor ? [page, ...(await pagesOf(name, { ...given, cursor }))] : [page];
  };
  return { client, ask, pagesOf, refusal: textOf(true) };
}
