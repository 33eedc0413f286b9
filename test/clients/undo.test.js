import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planFor } from '../../dist/cli/setup/plan.js';
import { parseConfig } from '../../dist/clients/config.js';
import { makeHome, parsed } from './home.js';

const RUNS = { seed: 22, numRuns: Number(process.env.RUNS ?? 80) };
const HERE = { node: '/my "bin"/node', main: '/lib/é\\mcp-spans/dist/cli/main.js' };
const MOVED = { node: 'C:\\node.exe', main: 'C:\\mcp-spans\\dist\\cli\\main.js' };

const pick = (random, ...choices) => random(fc.constantFrom(...choices));
const some = (random, most, make) => Array.from({ length: random(fc.nat(most)) }, (_, at) => make(at));
const shuffled = (random, items) => random(fc.shuffledSubarray(items, { minLength: items.length }));
const word = (random) => pick(random, 'uvx', '--', 'wrap', '#,]', '//x', '/*', 'é😀', 'C:\\x', '"', '--service');

/** A file in any layout that JSON with comments allows, with each shape of entry. */
function jsonFile(random) {
  const gap = () => pick(random, '', '', ' ', '\n  ', '\n\n\t', ' // a, "b" ]\n', '/* , } */', ' /* \n */ ');
  const string = (text) => pick(random, JSON.stringify(text), JSON.stringify(text).replace('x', '\\u0078'));
  const around = (open, items, close) => {
    const lastComma = items.length > 0 ? pick(random, '', '', `,${gap()}`) : '';
    return open + items.map((item) => gap() + item + gap()).join(',') + lastComma + gap() + close;
  };
  const object = (pairs) =>
    around(
      '{',
      shuffled(random, pairs).map(([key, value]) => `"${key}"${gap()}:${gap()}${value}`),
      '}',
    );
  const words = () => some(random, 2, () => string(word(random)));
  const launch = (key) => [[key, string(word(random))], ...some(random, 1, () => ['args', around('[', words(), ']')])];
  const entry = () => {
    const command = pick(
      random,
      () => launch('command'),
      () => launch('command'),
      () => [['command', object(launch('path'))]],
      () => [['command', around('[', [string(word(random)), ...words()], ']')]],
    )();
    return object([...command, ...some(random, 1, () => ['timeout', '12345678901234567890.0'])]);
  };
  const servers = [['s', entry()], ...some(random, 2, (at) => [`s${at}`, entry()])];
  return gap() + object([['mcpServers', object(servers)]]) + gap();
}

/** Entries as tables with a header, as inline tables and as dotted keys. */
function tomlFile(random) {
  const space = () => pick(random, '', ' ', '\t ');
  const lineEnd = () => pick(random, '\n', '\n', ' # a, "b" ]\n', '\n\n# c\n');
  const gap = () => pick(random, space, space, lineEnd)();
  const string = (text) => pick(random, JSON.stringify(text), `'${text}'`, `'''\n${text}'''`);
  const list = () => {
    const items = some(random, 2, () => gap() + string(word(random)) + gap());
    return `[${items.join(',')}${items.length > 0 ? pick(random, '', ',') : ''}${gap()}]`;
  };
  const pairs = (prefix) =>
    shuffled(random, [
      [pick(random, 'command', '"command"'), string(word(random))],
      ...some(random, 1, () => ['args', list()]),
      ...some(random, 1, () => ['timeout', '9_223_372_036_854_775_807']),
    ]).map(([key, value]) => `${space()}${prefix}${key}${space()}=${space()}${value}`);
  const lines = [
    '[mcp_servers]',
    ...some(random, 1, () => `a = {${pairs('').join(`${space()},`)}${space()}}`),
    ...some(random, 1, () => pairs(pick(random, 'b.', '"b" . '))).flat(),
    '[mcp_servers."c.d"]',
    ...pairs(''),
  ];
  return lines.reduce((text, line) => text + lineEnd() + line) + pick(random, '', lineEnd());
}

/** Takes our words off each entry, and gives all entries one shape. */
function meaningOf(name, text, prefixOf = () => []) {
  return Object.entries(Object.values(parsed(name, text))[0]).map(([key, { command, args, ...rest }]) => {
    const words = [command.path ?? command, command.args ?? args ?? []].flat();
    const prefix = prefixOf(key);
    const flags = words.splice(0, prefix.length);
    expect(new Set(flags)).toEqual(new Set(prefix));
    return [key, words, rest];
  });
}

function editor(context, name) {
  const place = { path: makeHome(context, { [name]: '' }).path(name), clients: [] };
  const edit = (text, wish) => {
    const plan = planFor(parseConfig(place, text), { flags: {}, installation: HERE, ...wish });
    expect(plan.fault).toBeUndefined();
    return plan.text;
  };
  return { edit, wrap: (text) => edit(text, { flags: { dir: '/a' } }), undo: (text) => edit(text, { undo: true }) };
}

const FORMATS = [
  ['mcp.json', jsonFile, (n) => `/* mine ${n} */`],
  ['config.toml', tomlFile, (n) => `# mine ${n}\n`],
];

test.for(FORMATS)(
  '%s: wrapping changes only the command line, and undo gives back each byte',
  ([name, file], context) => {
    const { edit, wrap, undo } = editor(context, name);
    const holds = (random) => {
      const text = pick(random, '', '\uFEFF') + file(random).replaceAll('\n', pick(random, '\n', '\r\n'));
      const wrapped = wrap(text);
      const ours = (key) => [HERE.node, HERE.main, 'wrap', '--dir', '/a', '--max-mb', '1024', '--service', key, '--'];
      expect(meaningOf(name, wrapped, ours)).toEqual(meaningOf(name, text));
      if (text.includes('\r')) expect(wrapped).not.toMatch(/(?<!\r)\n/);
      expect(wrap(wrapped)).toBeUndefined();
      expect(undo(wrapped)).toBe(text);
      expect(undo(edit(wrapped, { installation: MOVED, flags: { dimensional: true } }))).toBe(text);
    };
    fc.assert(
      fc.property(fc.gen(), (gen) => holds((arbitrary) => gen(() => arbitrary))),
      RUNS,
    );
  },
);

test.for(FORMATS)("%s: undo keeps the user's later edits, even among our words", ([name, file, comment], context) => {
  const { wrap, undo } = editor(context, name);
  const holds = (random) => {
    const text = file(random);
    const edited = (from) => from.replaceAll('uvx', 'pipx').replaceAll('timeout', 'limit');
    expect(undo(edited(wrap(text)))).toBe(edited(text));

    let comments = 0;
    const undone = undo(wrap(text).replace(/"--(?:dir|max-mb)",/g, (flag) => flag + comment(comments++)));
    expect(meaningOf(name, undone)).toEqual(meaningOf(name, text));
    expect(undone.match(/ mine \d/g)).toHaveLength(comments);
  };
  fc.assert(
    fc.property(fc.gen(), (gen) => holds((arbitrary) => gen(() => arbitrary))),
    RUNS,
  );
});

test.for([
  ['arguments are added', (entry) => ({ ...entry, args: [...entry.args, '-v'] }), { command: 'a', args: ['-v'] }],
  ['keys are sorted', ({ command, args }) => ({ args, command }), { command: 'a' }],
])('undo of an entry that had no args, after %s', ([, change, expected], context) => {
  const { wrap, undo } = editor(context, 'mcp.json');
  const file = (entry) => JSON.stringify({ mcpServers: { s: entry } }, null, 2);
  expect(undo(file(change(JSON.parse(wrap(file({ command: 'a' }))).mcpServers.s)))).toBe(file(expected));
});
