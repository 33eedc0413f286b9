import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findProgram } from '../backends/programs.js';

const FLAGS = [
  '--headless',
  '--remote-debugging-pipe',
  '--hide-scrollbars',
  '--disable-background-networking',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND',
  // Chromium's sandbox cannot run as root, as in a CI container. It opens only the pages that the tests write.
  '--no-sandbox',
];

const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27 };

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

  async function open(path, { width = 1240, scheme = 'light' } = {}) {
    const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
    const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
    const tell = (method, params) => send(method, params, sessionId);
    const on = (event, listener) => messages.on(`${sessionId} ${event}`, ({ params }) => listener(params));
    const requests = [];
    const problems = [];
    on('Network.requestWillBeSent', ({ request }) => requests.push(request.url));
    on('Log.entryAdded', ({ entry }) => problems.push(entry.text));
    on('Runtime.exceptionThrown', ({ exceptionDetails }) => problems.push(exceptionDetails.exception.description));
    for (const domain of ['Page', 'Network', 'Log', 'Runtime']) await tell(`${domain}.enable`);
    await tell('Emulation.setDeviceMetricsOverride', { width, height: 800, deviceScaleFactor: 1, mobile: false });
    await tell('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value: scheme }] });
    const url = pathToFileURL(path).href;
    await Promise.all([once(messages, `${sessionId} Page.loadEventFired`), tell('Page.navigate', { url })]);

    /** Runs a function in the page. */
    async function evaluate(inPage, ...args) {
      const expression = `(${inPage})(...${JSON.stringify(args)})`;
      const { result, exceptionDetails } = await tell('Runtime.evaluate', { expression, returnByValue: true });
      if (exceptionDetails) throw new Error(result.description);
      return result.value;
    }

    /** The page's first `height` pixels, or else what the window shows. */
    async function screenshot(height) {
      const clip = height && { x: 0, y: 0, width, height, scale: 1 };
      const { data } = await tell('Page.captureScreenshot', { captureBeyondViewport: Boolean(clip), clip });
      return Buffer.from(data, 'base64');
    }

    /** With the mouse, so that whatever covers the element gets the click instead. */
    async function click(selector, text = '') {
      const { x, y } = await evaluate(
        (wanted, words) => {
          const node = [...document.querySelectorAll(wanted)].find(({ textContent }) => textContent.includes(words));
          node.scrollIntoView({ block: 'nearest', inline: 'nearest' });
          const [box] = node.getClientRects();
          return { x: box.left + Math.min(box.width / 2, 30), y: box.top + box.height / 2 };
        },
        selector,
        text,
      );
      for (const type of ['mousePressed', 'mouseReleased']) {
        await tell('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 });
      }
    }

    async function press(key) {
      const event = { key, windowsVirtualKeyCode: KEY_CODES[key] };
      await tell('Input.dispatchKeyEvent', { type: 'keyDown', ...event, text: key === 'Enter' ? '\r' : undefined });
      await tell('Input.dispatchKeyEvent', { type: 'keyUp', ...event });
    }

    const type = (text) => tell('Input.insertText', { text });

    return { url, requests, problems, evaluate, screenshot, click, press, type };
  }

  async function stop() {
    const exited = once(child, 'exit');
    await send('Browser.close');
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }

  return { open, stop };
}
