import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { board, button, collection, isInSight, open, sample, startPrinting, status } from "./harness.js";

const TWO_MOVER = sample("examples/two-mover.xml");
const CIRCE = sample("examples/circe-twins.xml");
const FOUR_PLAYER = sample("examples/four-player.xml");
const PROOF_GAME = sample("tests/render/samples/proof-game.xml");
const PHONE = { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true };

test("the solution is hidden until it is asked for, and closing it restores the diagram", async (t) => {
  const page = await open(t, TWO_MOVER);
  const diagram = await board(page);
  assert.equal(Object.keys(diagram.pieces).length, 17);
  assert.equal(await button(page, "1.Rh1!").isVisible(), false);
  await page.locator(".board").click();
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await board(page), diagram);

  await page.getByText("Solution").first().click();
  await button(page, "1.Rh1!").click();
  assert.notDeepEqual(await board(page), diagram);
  await page.locator("summary").click();
  await page.locator(".marks rect").first().waitFor({ state: "detached" });
  assert.deepEqual(await board(page), diagram);
});

test("a click shows the position after a move, with its squares marked", async (t) => {
  const page = await open(t, TWO_MOVER);
  await page.locator("summary").click();
  await button(page, "2.fxe4#").click();
  const { pieces, marked } = await board(page);
  assert.deepEqual(marked, ["e4", "f3"]);
  assert.deepEqual([pieces.h1, pieces.e4], ["white-rook", "white-pawn"]);
  assert.deepEqual([pieces.h2, pieces.e8, pieces.f3], [undefined, undefined, undefined]);
  assert.equal(await page.locator("[aria-current]").textContent(), "2.fxe4#");
});

test("a mate that answers two defences follows the one on the board", async (t) => {
  const page = await open(t, TWO_MOVER);
  await page.locator("summary").click();
  await button(page, "Be6").click();
  await button(page, "2.e3#").click();
  const { pieces } = await board(page);
  assert.deepEqual([pieces.e6, pieces.e7, pieces.e3], ["black-bishop", undefined, "white-pawn"]);
});

test("the arrow keys walk the tree, beginning with the key", async (t) => {
  const page = await open(t, TWO_MOVER);
  await page.locator("summary").focus();
  await page.keyboard.press("Enter");
  const walk = [
    ["ArrowRight", "After 1.Rh1!"],
    ["ArrowRight", "After 1...Be7"],
    ["ArrowRight", "After 2.e3#"],
    ["ArrowRight", "After 2.e3#"],
    ["ArrowDown", "After 1...Be6"],
    ["ArrowDown", "After 1...Re7"],
    ["ArrowUp", "After 1...Be6"],
    ["ArrowLeft", "After 1.Rh1!"],
    ["ArrowUp", "After 1.Rh3?"],
    ["ArrowRight", "After 1...Bg5!"],
    ["Home", "Diagram"],
  ];
  for (const [key, expected] of walk) {
    await page.keyboard.press(key);
    assert.equal(await status(page), expected, key);
  }
  assert.deepEqual((await board(page)).marked, []);
});

test("a twin is picked by its button or by one of its moves, and a rebirth is marked", async (t) => {
  const page = await open(t, CIRCE);
  assert.equal((await board(page)).pieces.d3, "white-queen-180");
  await button(page, "b) wGd3→d6").click();
  const twin = await board(page);
  assert.deepEqual([twin.pieces.d3, twin.pieces.d6], [undefined, "white-queen-180"]);

  await page.locator("summary").click();
  await page.locator(".lines button").first().click();
  assert.equal(await button(page, "a) diagram").getAttribute("aria-pressed"), "true");
  const { pieces, marked } = await board(page);
  assert.deepEqual(marked, ["b8", "d1", "f4"]);
  assert.deepEqual([pieces.d1, pieces.f4, pieces.d3], ["white-queen", "black-bishop", "white-queen-180"]);
});

test("a proof game shows its target, and is played from the game array", async (t) => {
  const page = await open(t, PROOF_GAME);
  const target = await board(page);
  await page.locator("summary").click();
  await page.keyboard.press("ArrowRight");
  assert.equal(Object.keys((await board(page)).pieces).length, 32);
  assert.notDeepEqual((await board(page)).pieces, target.pieces);
  await page.locator(".lines button").last().click();
  assert.deepEqual((await board(page)).pieces, target.pieces);
});

test("on a phone nothing is wider than the screen, and the buttons step through the moves", async (t) => {
  const long = CIRCE.replace("Anonymous", "W".repeat(200));
  const page = await open(t, collection([TWO_MOVER, long, FOUR_PLAYER]), PHONE);
  for (const article of await page.locator("article").all()) {
    await article.locator("summary").tap();
    await button(article, "Next move (right arrow)").tap();
    assert.equal((await board(article)).marked.length >= 2, true);
    const edges = await article.evaluate((root) =>
      [...root.querySelectorAll(".board, button, p, h2")].map((part) => part.getBoundingClientRect().right),
    );
    assert.ok(Math.max(...edges) <= PHONE.viewport.width);
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  assert.equal((await board(page.locator("#p3"))).pieces.h3, "red-pawn");
});

test("among 1,000 problems only those in sight are drawn, and any can be found and played", async (t) => {
  const problems = Array.from({ length: 1000 }, (_, n) => (n % 2 ? CIRCE : TWO_MOVER));
  problems[998] = TWO_MOVER.replace("1st Prize", "Needle");
  const page = await open(t, collection(problems));
  const drawn = await page.evaluate(
    () => [...document.querySelectorAll(".board")].filter((b) => b.checkVisibility({ contentVisibilityAuto: true })).length,
  );
  assert.ok(drawn < 20, `${drawn} boards are drawn`);
  assert.equal(await page.locator(".finder output").textContent(), "1000 of 1000");

  assert.ok((await page.locator("svg.board").count()) < 110, "late boards wait until they are near the screen");
  const bytes = statSync(new URL(page.url())).size;
  assert.ok((bytes / 1000) * 6122 < 15e6, `1,000 problems take ${bytes} bytes, so 6,122 would pass 15 MB`);

  const last = page.locator("#p1000");
  await last.locator("summary").click();
  await page.keyboard.press("ArrowRight");
  assert.deepEqual((await board(last)).marked, ["b8", "d1", "f4"]);
  assert.deepEqual((await board(page.locator("#p998"))).marked, []);

  await page.locator(".finder input").fill("needle #2");
  assert.equal(await page.locator("article:not([hidden])").getAttribute("id"), "p999");
  const piece = await page.locator("#p999 .pieces use").first().boundingBox();
  assert.ok(piece.width > 10, "pieces are drawn although the first problem is hidden");
});

test("the notes follow the play, and come back with the diagram", async (t) => {
  const page = await open(t, CIRCE.replace('fairy="G"', '$& properties="royal"').replace('id="wQf4"', '$& properties="magic"'));
  const caption = async () => (await page.locator("figure:not([hidden]) figcaption").innerText()).split(/\s*\n\s*/).join("|");
  const diagram = "h#2|(3+2)|Circe|Magic: wQf4|Royal: wGd3|G = Grasshopper";
  assert.equal(await caption(), diagram);
  await page.locator("summary").click();
  const walk = [
    ["ArrowRight", "h#2|Circe|Magic: wQd1|Royal: wGd3|G = Grasshopper"],
    ["ArrowRight", "h#2|Circe|Magic: wQd1|Royal: wGd6|G = Grasshopper"],
    ["ArrowRight", "h#2|Circe|Magic: wQd1|Royal: wGd6|G = Grasshopper"],
    ["Home", diagram],
  ];
  for (const [key, expected] of walk) {
    await page.keyboard.press(key);
    assert.equal(await caption(), expected);
  }
});

test("Forward on a zero position plays the first twin", async (t) => {
  const zero = CIRCE.replace('<twin id="a">', '<twin id="a" type="zeroposition">').replace(/<solution>.*?<\/solution>/s, "");
  const page = await open(t, zero);
  assert.equal(await button(page, "Zero position").getAttribute("aria-pressed"), "true");
  await page.locator("summary").click();
  await button(page, "Next move (right arrow)").click();
  assert.equal(await status(page), "After 1.Kd5-e6");
  assert.equal(await button(page, "b) wGd3→d6").getAttribute("aria-pressed"), "true");
  assert.equal((await board(page)).pieces.d6, "white-queen-180");
});

test("picking a twin brings its moves into view, also if the solution is opened later", async (t) => {
  const page = await open(t, CIRCE.replace("</move>", `<text>${"A long comment. ".repeat(300)}</text></move>`));
  const [first, second] = [button(page, "1.Bb8xf4[+wQd1]"), button(page, "1.Kd5-e6")];
  await button(page, "b) wGd3→d6").click();
  await page.locator("summary").click();
  await second.waitFor();
  assert.deepEqual([await isInSight(first), await isInSight(second)], [false, true]);
  await button(page, "a) diagram").click();
  assert.deepEqual([await isInSight(first), await isInSight(second)], [true, false]);
  await button(page, "b) wGd3→d6").click();
  assert.deepEqual([await isInSight(first), await isInSight(second)], [false, true]);
});

test("a problem that is out of sight gives up the arrow keys", async (t) => {
  const page = await open(t, collection(Array(8).fill(TWO_MOVER)));
  const first = page.locator("#p1");
  await first.locator("summary").click();
  await button(first, "1.Rh1!").click();
  await page.locator("#p5").evaluate((article) => article.scrollIntoView());
  const offset = await page.evaluate(() => scrollY);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await page.waitForFunction((before) => scrollY > before, offset);
  assert.equal(await status(first), "After 1.Rh1!");

  await page.locator("#p5 summary").click();
  await first.locator("summary").evaluate((summary) => summary.focus({ preventScroll: true }));
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await status(first), await status(page.locator("#p5"))], ["After 1.Rh1!", "After 1...Be7"]);
});

test("a saved game has moves and no solution, and its turn is not shown stale", async (t) => {
  const page = await open(t, sample("examples/saved-game.xml"));
  assert.equal(await page.locator("summary").textContent(), "Moves");
  assert.equal(await page.getByText("White to move").isVisible(), true);
  await page.locator("summary").click();
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.getByText("White to move").isVisible(), false);
  assert.doesNotMatch(await page.locator("body").innerText(), /solution/i);
});

const HOSTILE = `</script></pre>--><img src=x onerror=alert(1)>"'&amp;<!--<script>`;

function hostileProblem() {
  const text = HOSTILE.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
  return CIRCE.replace(/Anonymous|Original|(?<=>)Circe|(?<=fairy=")G|(?<=<remark>)[^<]*/g, () => text)
    .replace('id="wQf4"', () => `id="wQf4" properties="${text.replaceAll(" ", "")}"`)
    .replace("</move>", () => `<symbol>${text}</symbol><text>${text}</text></move>`);
}

test("a user's text stays text on the page", async (t) => {
  const page = await open(t, hostileProblem());
  await page.locator("summary").click();
  await page.keyboard.press("ArrowRight");
  for (const selector of ["h2", ".credit", ".note", ".current", ".legend", ".lines i", ".remark", ".controls output"]) {
    const text = await page.locator(selector).first().textContent();
    assert.ok(text.replaceAll(" ", "").includes(HOSTILE.replaceAll(" ", "")), `${selector}: ${text}`);
  }
  await startPrinting(page);
  assert.ok((await page.locator(".answer h3").first().textContent()).includes("<img"));
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator("script").count(), 1);
});

test("a user's text stays text in a diagram, and inside its edges", async (t) => {
  const page = await open(t, hostileProblem(), { format: "svg" });
  const found = await page.evaluate(() => {
    const edge = document.documentElement.getBoundingClientRect();
    const boxes = [...document.querySelectorAll("text")].map((text) => text.getBoundingClientRect());
    return {
      foreign: document.querySelectorAll("img, script, parsererror").length,
      outside: boxes.filter((box) => box.left < edge.left || box.right > edge.right || box.bottom > edge.bottom).length,
      hasText: document.documentElement.textContent.includes("onerror=alert(1)"),
    };
  });
  assert.deepEqual(found, { foreign: 0, outside: 0, hasText: true });
});

test("without the script the diagram and the solution can still be read", async (t) => {
  const page = await open(t, TWO_MOVER, { javaScriptEnabled: false });
  assert.equal(await page.locator(".pieces use").count(), 17);
  await page.locator("summary").click();
  assert.equal(await page.getByText("1.Rh1!").isVisible(), true);
});

test("without the script a late problem of a collection has its pieces in words", async (t) => {
  const page = await open(t, collection(Array(101).fill(CIRCE)), { javaScriptEnabled: false });
  assert.equal(await page.locator("#p100 .pieces use").count(), 5);
  await page.locator("#p101").scrollIntoViewIfNeeded();
  await page.locator("#p101").getByText("White: Kg7 Qf4 Gd3. Black: Kd5 Bb8.").waitFor();
});

test("axe finds no fault of accessibility", async (t) => {
  const page = await open(t, collection([TWO_MOVER, CIRCE, FOUR_PLAYER]), { viewport: { width: 1100, height: 2400 } });
  for (const summary of await page.locator("summary").all()) await summary.click();
  await page.keyboard.press("ArrowRight");
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
});
