import { mkdirSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { projectPath } from '../backends/programs.js';
import { startBrowser } from './browser.js';

/** One Chromium for a test file. Gives the function that opens a page until its test ends. */
export function useChromium() {
  let browser;
  beforeAll(() => void (browser = startBrowser()));
  afterAll(() => browser?.stop());
  return async (url, view) => {
    const page = await browser.open(url, view);
    onTestFinished(page.close);
    return page;
  };
}

export function keepScreenshot(name, png) {
  mkdirSync(projectPath('.cache/screenshots'), { recursive: true });
  writeFileSync(projectPath(`.cache/screenshots/${name}.png`), png);
}

/** A column of the table with that title. The first is 1. */
export const column = (title, number) => `table[aria-label="${title}"] tbody tr > :nth-child(${number})`;

export const focused = (page) => page.evaluate(() => document.activeElement.textContent);
