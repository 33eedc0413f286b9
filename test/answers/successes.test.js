// The answers are model-labelled, in the manner of common servers.
import { expect, test } from 'vitest';
import { lines, read, text } from './read.js';

const EMPTY = lines`
  []
  {}
  {"results":[],"has_more":false,"next_cursor":null}
  {"total":0,"page":1,"per_page":30,"tickets":[]}
  {"ok":true,"messages":{"total":0,"matches":[],"paging":{"count":20,"page":1,"pages":0}},"query":"kite"}
  {"kind":"calendar#events","summary":"work","timeZone":"UTC","accessRole":"owner","defaultReminders":[],"items":[]}
  {"resourceType":"Bundle","id":"b1","type":"searchset","total":0,"entry":[]}
  {"rows":[],"rowCount":0,"command":"SELECT","fields":[{"name":"id"}]}
  {"status":"ZERO_RESULTS","results":[]}
  {"data":{"search":{"nodes":[]}}}
  {"data":{"user":null}}
  {"success":true,"message":"No invoices found"}
  {"Reservations":[],"ResponseMetadata":{"HTTPStatusCode":200}}
  {"ids":[[]],"distances":[[]]}
  {'papers': [], 'next': None}
  {"result":null}
  No matches found
  No results.
  No unread emails.
  No upcoming meetings this week.
  There are no open pull requests in this repository.
  You don't have any saved playlists.
  Found 0 files matching "*.bak"
  Search completed. No results found.
  Query executed successfully. 0 rows returned.
  The search returned no hits.
  Couldn't find any recipes with those ingredients.
  Nothing found for "error budget".
  No issues found matching your filter
  No active alerts for this area
  Directory is empty
  Sorry, I couldn't find anything about kites.
  There aren't any tasks in this list.
  The query returned an empty result set.
  {"status":"ok","data":"[]"}
  ## Results\n\n_No items found._\n\nTry a broader query.
  Search results for 'kite':\n\n[]
  Results (0):
  Detailed Results:
  id,title,status\n
  | Name | Size |\n|---|---|
  NAME   READY   STATUS\n
  +----+------+\n| id | name |\n+----+------+\n+----+------+
  apiVersion: v1\nitems: []\nkind: List
  <results/>
  (empty list or set)
  没有找到相关文档
  検索結果は0件でした
  Keine Ergebnisse
  Nenhum registro encontrado.
  Nessun risultato trovato
  Ничего не найдено`;

const FAILED = lines`
  Error: workspace is unreachable
  Error fetching weather: 503
  ❌ Error: no such table
  **Error**: quota exceeded
  ValueError: bad date
  An unexpected error occurred: boom
  API request failed with status 500
  Search failed: upstream closed the connection
  Failed to send the message.
  Unable to reach the printer
  Project KITE not found
  File not found: notes.md
  Permission denied
  There was an error fetching the data.
  ENOENT: no such file or directory, open 'a'
  {"error_message":"The key is invalid.","results":[]}
  Invalid date format. Use YYYY-MM-DD.
  No API key configured
  page_size must be at most 100
  Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 'x'
  {"ok":false}
  {"success":false,"message":"Try later"}
  {"error":"not_found"}
  {"error":{"code":403,"message":"Forbidden"}}
  {"error":"Rate limited","results":[]}
  {"status":"error","message":"No."}
  {"errors":[{"message":"Unknown field"}],"data":null}
  {"errcode":40001,"errmsg":"invalid credential"}
  {"message":"Not Found","documentation_url":"https://example.com"}
  {'success': False, 'error': 'No.'}
  获取天气失败：城市不存在
  Fehler beim Speichern der Datei`;

const NEITHER = lines`
  OK
  0
  false
  Deleted 0 rows
  No errors found.
  No issues found in 12 files.
  No changes to commit
  No action needed.
  No files were modified.
  No, the shop is closed on Sundays.
  No Logo is a book about brands.
  No smoking areas are marked in red on the map, next to each of the four exits
  The function has no side effects and returns a copy.
  The queue is now empty.
  Title: Kites\nStatus: open\n\nNo comments found.
  Total: 5 files\nNo subfolders.
  No exact match found.\n1. Kite shop\n2. Kite school
  订单已发货，暂无物流信息
  red,green,blue
  id,title\n1,Kites
  Errors: 0
  Error: none
  Error rate: 2%
  Standard error: 0.31
  Error handling in Go\n\nReturn errors as values.
  Error budgets are a way to balance speed and safety.
  ERROR: disk full\nINFO: retrying\nINFO: done
  3 tests failed: a, b, c
  Build 41 failed after 3 minutes
  Failed jobs: 2
  Cannot Hurry Love, track 4\nLength: 2:45\nYear: 1966\nLabel: none
  Invalid entries: 0
  No meetings were cancelled.
  No delays on this line
  The answer is not found in the text, but chapter 3 comes close.
  {"flagged":false,"categories":[]}
  Unknown
  {"count":0}
  {"success":true}
  {"success":true,"data":null}
  {"ok":true,"warnings":[]}
  {"created":2,"failed":[]}
  {"valid":true,"issues":[]}
  {"valid":false,"errors":[{"message":"Too short"}]}
  {"rows":[],"rowCount":3,"command":"UPDATE"}
  {"name":"kite","tags":[]}
  {"user":{"login":"kite","teams":[]}}
  {"city":"Oslo","temperature":4,"alerts":[]}
  {"branch":"main","staged":[],"modified":[]}
  {"status":"running","results":[]}
  {"id":7,"status":"failed","error":"Disk full"}
  {"job_id":"j1","status":"error","message":"Worker died"}
  {"error":null,"value":3}
  {"errors":[{"message":"One field is hidden"}],"data":{"total":3}}
  {"code":200,"message":"Invalid rows were skipped"}
  {"from":"bot","message":"Error: build broke"}
  [{"error":"timeout"}]`;

function verdictOn(result, evidence) {
  const { outcome, isEmpty, unflaggedError } = read({ result }, evidence);
  expect(outcome).toBe('ok');
  return unflaggedError ? 'failed' : isEmpty ? 'empty' : 'neither';
}

function structured(answer) {
  try {
    const value = JSON.parse(answer);
    return typeof value === 'object' && !Array.isArray(value) ? value : { result: value };
  } catch {
    return { result: answer };
  }
}

test.each([
  ['empty', EMPTY],
  ['failed', FAILED],
  ['neither', NEITHER],
])('answers that are %s, as text and as structured content', (verdict, answers) => {
  const judged = answers.map((answer) => [
    answer,
    verdictOn(text(answer)),
    verdictOn(text(answer, { structuredContent: structured(answer) })),
  ]);
  expect(judged.filter(([, ...verdicts]) => verdicts.some((found) => found !== verdict))).toEqual([]);
});

test('an unflagged error is explained, and stays ok', () => {
  expect(read({ result: text('Error: Request for Ingrid failed with status 429') })).toMatchObject({
    outcome: 'ok',
    unflaggedError: true,
    isEmpty: false,
    errorReason: 'rate_limited',
    upstreamStatus: 429,
    errorOutline: 'Error: Request for … failed with status …',
  });
});

test("a file's content is not the tool's own failure", () => {
  const log = 'Error: disk full';
  expect(verdictOn(text(log, { structuredContent: { content: log } }))).toBe('neither');
});

test('an image, a task or a second block with data is an answer', () => {
  const none = { type: 'text', text: 'No results found' };
  expect(verdictOn({ content: [none, { type: 'image', data: 'AAAA' }] })).toBe('neither');
  expect(verdictOn({ content: [none, { type: 'text', text: 'Kite, 12 euros' }] })).toBe('neither');
  expect(verdictOn({ content: [], task: { taskId: 't' } })).toBe('neither');
});

test("the user's isEmpty decides where it gives a boolean", () => {
  expect(verdictOn(text('Zilch'), { isEmpty: () => true })).toBe('empty');
  expect(verdictOn(text('Project not found'), { isEmpty: () => true })).toBe('empty');
  expect(verdictOn(text('[]'), { isEmpty: () => false })).toBe('neither');
  expect(verdictOn(text('[]'), { isEmpty: () => undefined })).toBe('empty');
});

test('with the result withheld, its words are not read', () => {
  const verdicts = ['Error: no', 'No matches found', '[]'].map((answer) =>
    verdictOn(text(answer), { withholdsText: true }),
  );
  expect(verdicts).toEqual(['neither', 'neither', 'empty']);
});

test.each([
  ['text that structured content repeats', text('Käse', { structuredContent: { content: 'Käse' } }), 5, undefined],
  ['structured content alone', { content: [], structuredContent: { a: 1 } }, 7, undefined],
  [
    'an image beside text',
    {
      content: [
        { type: 'text', text: 'ab' },
        { type: 'image', data: 'AAAA' },
      ],
    },
    2,
    4,
  ],
  [
    'embedded resources and audio',
    {
      content: [
        { type: 'resource', resource: { uri: 'a:b', text: 'abc' } },
        { type: 'resource', resource: { uri: 'a:c', blob: 'AAAA' } },
        { type: 'audio', data: 'AAAAAAAA' },
      ],
    },
    3,
    12,
  ],
])('the sizes of %s', (_, result, textBytes, mediaBytes) => {
  const record = read({ result });
  expect([record.textBytes, record.mediaBytes]).toEqual([textBytes, mediaBytes]);
});
