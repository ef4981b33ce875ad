// Runs `problemkit show` on a problem and opens the result from a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const NAMESPACE = "http://www.sci.fi/~stniekat/pccc/2007/Problem/1/0";
const folder = mkdtempSync(join(tmpdir(), "problemkit-browser-"));
let browser;
let files = 0;

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** The `problem` element of a file of the repository. */
export function sample(path) {
  return readFileSync(new URL(`../../${path}`, import.meta.url), "utf8").replace(/^<\?xml.*\?>/, "");
}

export function collection(problems) {
  return `<problems xmlns="${NAMESPACE}">${problems.join("")}</problems>`;
}

/** Fails the test if the page throws, logs an error, opens a dialog or asks for anything but itself. */
export async function open(test, text, { input: kind = "xml", format = "html", flags = [], ...context } = {}) {
  const [input, output] = [kind, format].map((extension) => join(folder, `${files}.${extension}`));
  files += 1;
  writeFileSync(input, text);
  execFileSync(process.env.PROBLEMKIT, ["show", input, "--format", format, "-o", output, ...flags]);

  const url = pathToFileURL(output).href;
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, ...context });
  // Nothing here measures time, so a busy machine must not fail a test.
  page.setDefaultTimeout(180_000);
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("dialog", (dialog) => trouble.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => request.url().split(/[?#]/)[0] !== url && trouble.push(`request: ${request.url()}`));
  test.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(url);
  return page;
}

/** The pieces by square, and the marked squares, of the flat board that `scope` shows. */
export function board(scope) {
  return scope.locator("figure:not([hidden]) svg.board, :scope > svg.board").evaluate((svg) => {
    const ranks = svg.viewBox.baseVal.height / 100 - 1;
    const square = ({ x, y }) =>
      "abcdefghijklmn"[Math.floor(x.baseVal.value / 100)] + (ranks - Math.floor(y.baseVal.value / 100));
    const sprite = (use) => document.querySelector(use.getAttribute("href"))?.id ?? "undefined sprite";
    return {
      pieces: Object.fromEntries([...svg.querySelectorAll(".pieces use")].map((use) => [square(use), sprite(use)])),
      marked: [...svg.querySelectorAll(".marks rect")].map(square).sort(),
    };
  });
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true });
}

export function status(scope) {
  return scope.locator(".controls output").textContent();
}

/** Whether all of an element is on the screen, neither scrolled away nor covered. */
export function isInSight(locator) {
  return locator.evaluate((part) => {
    const { left, top, bottom, width } = part.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => part.contains(document.elementFromPoint(left + width / 2, y)));
  });
}

/** Leaves the page as a printer sees it. */
export async function startPrinting(page) {
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
}
