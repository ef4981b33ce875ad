import assert from "node:assert/strict";
import { test } from "node:test";
import { board, button, collection, open, sample, startPrinting } from "./harness.js";

const TWO_MOVER = sample("examples/two-mover.xml");
const CIRCE = sample("examples/circe-twins.xml");

async function countPages(page, format) {
  return (await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length;
}

async function words(locator) {
  return (await locator.innerText()).replace(/\s+/g, " ").trim();
}

test("print has numbered starting diagrams, whatever was played, and then every solution", async (t) => {
  const page = await open(t, collection([TWO_MOVER, CIRCE.replace('id="wQf4"', '$& properties="magic"'), TWO_MOVER]));
  const diagrams = [await board(page.locator("#p1")), await board(page.locator("#p2"))];
  for (const [id, move] of [["#p1", "2.fxe4#"], ["#p2", "Qd1-d7#"]]) {
    await page.locator(`${id} summary`).click();
    await button(page.locator(id), move).click();
  }
  await startPrinting(page);
  assert.equal(await page.locator("main").isVisible(), false);
  const cards = await page.locator(".card").all();
  assert.deepEqual([await board(cards[0]), await board(cards[1])], diagrams);
  assert.equal(await words(cards[1]), "2 Anonymous Original h#2 (3+2) Circe Magic: wQf4 b) wGd3→d6 G = Grasshopper");
  const boxes = await Promise.all(cards.map((card) => card.locator(".board").boundingBox()));
  assert.equal(new Set(boxes.map(({ y }) => y)).size, 1, "the boards stand level in one row");

  const answers = await page.locator(".answer").all();
  assert.ok((await answers[0].boundingBox()).y > boxes[0].y + boxes[0].height);
  assert.match(await words(answers[1]), /^2\. Anonymous a\) diagram 1\.Bb8xf4.* b\) wGd3→d6 1\.Kd5-e6.* The king may not/);
  assert.match(await words(answers[2]), /^3\. Thomas Taverner .*1\.Rh1!.*2\.fxe4#/, "a solution that was never opened");
});

test("a dozen diagrams take one sheet, and printing leaves the page as it was", async (t) => {
  const page = await open(t, collection(Array(24).fill(TWO_MOVER)), {
    flags: ["--no-solution"],
  });
  assert.deepEqual([await countPages(page, "A4"), await countPages(page, "Letter")], [2, 2]);
  assert.equal(await page.locator(".sheet").count(), 0);
});

test("print obeys the filter, keeps the numbers, and draws problems that were never in sight", async (t) => {
  const problems = Array(120).fill(CIRCE);
  problems[2] = problems[119] = TWO_MOVER;
  const page = await open(t, collection(problems));
  await page.locator(".finder input").fill("taverner");
  assert.equal(await countPages(page, "A4"), 1);
  await startPrinting(page);
  assert.deepEqual(await page.locator(".card .label").allTextContents(), ["3", "120"]);
  assert.equal(Object.keys((await board(page.locator(".card").last())).pieces).length, 17);
});
