import assert from "node:assert/strict";
import { test } from "node:test";
import { isInSight, open } from "./harness.js";

/** An Olive file of problems, each given as its author and stipulation. */
function problems(headings) {
  const pieces = "algebraic: {white: [Kb6, Rh1], black: [Kb8]}";
  return headings.map(([author, stip]) => `---\nauthors: ["${author}"]\n${pieces}\nstipulation: "${stip}"\n`).join("");
}

const LONG = problems(Array.from({ length: 150 }, (_, n) => [n % 3 ? "Loyd" : "Dawson", "#2"]));

/** `page.url()` learns of a change only some time later. */
function addressOf(page) {
  return page.evaluate(() => location.href);
}

function shown(page) {
  return page.locator("article:not([hidden])").evaluateAll((articles) => articles.map(({ id }) => id).join(" "));
}

/** Waits until the page has settled, and says whether the problem is the one at the top of the screen. */
async function isAtTop(page, id) {
  await page.locator(`#${id} svg.board`).waitFor();
  await page.evaluate(async () => {
    for (let frame = 0; frame < 10; frame += 1) await new Promise(requestAnimationFrame);
  });
  return Math.abs((await page.locator(`#${id}`).boundingBox()).y) < 20 && isInSight(page.locator(`#${id} .board`));
}

test("the filter folds accents, and takes a stipulation whole", async (t) => {
  const headings = [
    ["Lőrinc", "#2"],
    ["Sørensen", "h#2"],
    ["Łukasz Weiß", "#20"],
    ["Семёнов", "h#2.5"],
    ["Lorinc #2", "ser-h#2"],
    ["Loyd", "#2*"],
    ["Loyd", "h=2"],
  ];
  const page = await open(t, problems(headings), { input: "olv" });
  const cases = [
    ["lorinc", "p1 p5"],
    ["LŐRINC", "p1 p5"],
    ["sorensen", "p2"],
    ["weiss lukasz", "p3"],
    ["семенов", "p4"],
    ["#2", "p1 p6"],
    ["H#2", "p2"],
    ["h#", "p2 p4"],
    ["h#2.5", "p4"],
    ["=2", ""],
    ["loyd #2", "p6"],
    ["[.*", ""],
    [" ", "p1 p2 p3 p4 p5 p6 p7"],
  ];
  for (const [words, expected] of cases) {
    await page.locator(".finder input").fill(words);
    assert.equal(await shown(page), expected, words);
  }
});

test("after a filter, a click on a number and a reload, the address and the screen agree", async (t) => {
  const page = await open(t, LONG, { input: "olv" });
  await page.locator(".finder input").fill("dawson #2");
  await page.locator("#p121 .number").click();
  assert.match(await addressOf(page), /\?filter=dawson\+%232#p121$/);
  await page.reload();
  assert.equal(await page.locator(".finder input").inputValue(), "dawson #2");
  assert.equal(await page.locator(".finder output").textContent(), "50 of 150");
  assert.ok(await isAtTop(page, "p121"));

  await page.locator(".finder input").fill("loyd");
  assert.match(await addressOf(page), /\?filter=loyd$/, "the address names no problem that is hidden");
  await page.goBack();
  await page.waitForFunction(() => document.querySelector(".finder input").value !== "loyd");
  assert.equal(await page.locator(".finder input").inputValue(), "dawson #2");
  assert.equal(await page.locator(".finder output").textContent(), "50 of 150");
});

test("a link to a problem that the filter hides clears the filter", async (t) => {
  const page = await open(t, LONG, { input: "olv" });
  const address = await addressOf(page);
  await page.locator(".finder input").fill("dawson");
  await page.evaluate(() => (location.hash = "#p110"));
  assert.ok(await isAtTop(page, "p110"));
  assert.deepEqual([await addressOf(page), await page.locator(".finder input").inputValue()], [`${address}#p110`, ""]);

  await page.goto(`${address}?filter=dawson#p134`);
  assert.ok(await isAtTop(page, "p134"));
  assert.deepEqual([await addressOf(page), await page.locator(".finder output").textContent()], [`${address}#p134`, "150 of 150"]);
});
