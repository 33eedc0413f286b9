import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram } from '../backends/programs.js';

const FLAGS = [
  '--headless',
  '--remote-debugging-pipe',
  '--hide-scrollbars',
  '--disable-background-networking',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  // Chromium's sandbox cannot run as root, as in a CI container. It opens only the pages of the tests.
  '--no-sandbox',
];

const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27, ArrowDown: 40, '/': 191 };
const KEY_TEXTS = { Enter: '\r', '/': '/' };
const PATIENCE_MS = 30_000;
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** Headless Chromium, driven over the DevTools pipe so that the tests need no driver package and no port. */
export function startBrowser() {
  const profile = mkdtempSync(join(tmpdir(), 'mcp-spans-chromium-'));
  const child = spawn(findProgram('chromium'), [...FLAGS, `--user-data-dir=${profile}`], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  const messages = new EventEmitter();
  let unfinished = '';
  child.stdio[4].setEncoding('utf8').on('data', (chunk) => {
    const texts = (unfinished + chunk).split('\0');
    unfinished = texts.pop();
    for (const { id, method, sessionId, ...rest } of texts.map((text) => JSON.parse(text))) {
      messages.emit(method ? `${sessionId} ${method}` : `reply ${id}`, rest);
    }
  });

  let lastId = 0;
  async function send(method, params, sessionId) {
    child.stdio[3].write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
    const [{ result, error }] = await once(messages, `reply ${lastId}`);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async function open(url, { width = 1280, height = 800, scheme = 'light' } = {}) {
    const { targetId } = await send('Target.createTarget', { url: 'about:blank', newWindow: true });
    const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
    const tell = (method, params) => send(method, params, sessionId);
    const on = (event, listener) => messages.on(`${sessionId} ${event}`, ({ params }) => listener(params));
    const requests = [];
    const problems = [];
    on('Network.requestWillBeSent', ({ request }) => requests.push(request.url));
    on('Log.entryAdded', ({ entry }) => problems.push(entry.text));
    on('Runtime.exceptionThrown', ({ exceptionDetails }) => problems.push(exceptionDetails.exception.description));
    for (const domain of ['Page', 'Network', 'Log', 'Runtime']) await tell(`${domain}.enable`);
    const resize = (to) =>
      tell('Emulation.setDeviceMetricsOverride', { width, height: to, deviceScaleFactor: 1, mobile: false });
    await resize(height);
    await tell('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value: scheme }] });
    await tell('Emulation.setFocusEmulationEnabled', { enabled: true });
    const load = (...command) => Promise.all([once(messages, `${sessionId} Page.loadEventFired`), tell(...command)]);
    await load('Page.navigate', { url });

    async function run(expression) {
      const asked = { expression, returnByValue: true, awaitPromise: true };
      const { result, exceptionDetails } = await tell('Runtime.evaluate', asked);
      if (exceptionDetails) throw new Error(result.description);
      return result.value;
    }

    /** Runs a function in the page. */
    const evaluate = (inPage, ...args) => run(`(${inPage})(...${JSON.stringify(args)})`);

    /** Until it returns something. */
    async function until(inPage, ...args) {
      for (const endMs = Date.now() + PATIENCE_MS; Date.now() < endMs; await sleep(20)) {
        const value = await evaluate(inPage, ...args);
        if (value) return value;
      }
      throw new Error(`The page never had ${JSON.stringify(args)} by ${inPage}`);
    }

    /** Until no question is waiting for its first answer. */
    const settled = () =>
      until(async () => {
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        return document.querySelector('main') && !document.querySelector('[aria-busy=true], .loading');
      });

    /** Of the elements that can be seen. */
    async function texts(selector) {
      await settled();
      return evaluate(
        (wanted) =>
          [...document.querySelectorAll(wanted)]
            .filter((node) => node.checkVisibility())
            .map((node) => node.textContent.trim()),
        selector,
      );
    }

    /** What the window shows, if it were so high. */
    async function screenshot(high = height) {
      await resize(high);
      await settled();
      const { data } = await tell('Page.captureScreenshot');
      await resize(height);
      return Buffer.from(data, 'base64');
    }

    async function boxOf(selector, text = '') {
      await settled();
      return until(
        (wanted, words) => {
          const node = [...document.querySelectorAll(wanted)].find(({ textContent }) => textContent.includes(words));
          node?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
          return node?.getClientRects()[0]?.toJSON();
        },
        selector,
        text,
      );
    }

    const mouse = (type, x, y) => tell('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 });

    /** With the mouse, so that whatever covers the element gets the click instead. */
    async function click(selector, text) {
      const box = await boxOf(selector, text);
      for (const type of ['mousePressed', 'mouseReleased'])
        await mouse(type, box.left + Math.min(box.width / 2, 30), box.top + box.height / 2);
      await settled();
    }

    /** Across an element, between two shares of its width. With one share, the mouse only goes there. */
    async function drag(selector, from, to) {
      const box = await boxOf(selector);
      const at = (share) => [box.left + share * box.width, box.top + box.height / 2];
      await tell('Input.dispatchMouseEvent', { type: 'mouseMoved', x: at(from)[0], y: at(from)[1] });
      if (to === undefined) return;
      await mouse('mousePressed', ...at(from));
      for (const type of ['mouseMoved', 'mouseReleased']) await mouse(type, ...at(to));
    }

    async function press(key) {
      const event = { key, windowsVirtualKeyCode: KEY_CODES[key] };
      await tell('Input.dispatchKeyEvent', { type: 'keyDown', ...event, text: KEY_TEXTS[key] });
      await tell('Input.dispatchKeyEvent', { type: 'keyUp', ...event });
      await settled();
    }

    const type = (text) => tell('Input.insertText', { text });

    /** Types over what the search box holds. */
    async function search(text) {
      await settled();
      await evaluate(() => document.activeElement.blur());
      await press('/');
      await type(text);
      await until((wanted) => new URLSearchParams(location.hash.split('?')[1]).get('search') === wanted, text);
      await settled();
    }

    async function go(hash) {
      await settled();
      await evaluate((wanted) => location.assign(wanted), hash);
      await settled();
    }

    async function back() {
      await evaluate(() => new Promise((resolve) => (addEventListener('hashchange', () => resolve()), history.back())));
      await settled();
    }

    /** What axe-core objects to. */
    async function violations() {
      await settled();
      await run(AXE);
      const { violations: found } = await run('axe.run({ preload: false })');
      return found.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
    }

    const reload = () => load('Page.reload');
    const close = () => send('Target.closeTarget', { targetId });
    const moves = { click, drag, press, type, search, go, back, reload, close };
    return { url, requests, problems, evaluate, until, texts, screenshot, violations, ...moves };
  }

  async function stop() {
    const exited = once(child, 'exit');
    await send('Browser.close');
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }

  return { open, stop };
}
