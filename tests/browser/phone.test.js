import assert from "node:assert/strict";
import { test } from "node:test";
import { button, collection, isInSight, open, sample } from "./harness.js";

const PROBLEMS = collection(["examples/two-mover.xml", "examples/circe-twins.xml", "examples/two-mover.xml"].map(sample));
const phone = (width, height) => ({ viewport: { width, height }, isMobile: true, hasTouch: true });

for (const [width, height] of [[375, 553], [667, 331]]) {
  test(`at ${width} by ${height} the board stays in sight while moves are tapped`, async (t) => {
    const page = await open(t, PROBLEMS, phone(width, height));
    for (const article of [page.locator("#p1"), page.locator("#p2")]) {
      await article.locator("summary").tap();
      await article.locator(".lines button").first().waitFor();
      const moves = await article.locator(".lines button").all();
      assert.ok(await isInSight(moves[0]), "opening a solution shows its first move");
      for (const move of [moves[0], moves[4], moves.at(-1)]) {
        await move.evaluate((part) => part.scrollIntoView({ block: "nearest" }));
        await move.tap();
        assert.equal(await move.getAttribute("aria-current"), "step");
        assert.ok(await isInSight(article.locator("figure:not([hidden]) .board")), await move.textContent());
      }
    }
  });
}

test("on a small phone the board, the buttons and the moves share the screen, and the list says that it goes on", async (t) => {
  const page = await open(t, PROBLEMS, phone(375, 553));
  const article = page.locator("#p1");
  await article.locator("summary").tap();
  await article.locator(".lines.more").waitFor();
  const sign = () => article.locator(".lines").evaluate((lines) => getComputedStyle(lines, "::after").content);
  assert.match(await sign(), /more/);
  const forward = button(article, "Next move (right arrow)");
  for (let ply = 0; ply < 3; ply += 1) {
    await forward.tap();
    for (const part of [article.locator(".board"), forward, article.locator("[aria-current]")]) assert.ok(await isInSight(part));
  }
  await article.locator(".lines").evaluate((lines) => (lines.scrollTop = lines.scrollHeight));
  await article.locator(".lines:not(.more)").waitFor();
  assert.equal(await sign(), "none");
});

test("on a phone every button is big enough for a finger", async (t) => {
  const page = await open(t, sample("examples/circe-twins.xml"), phone(375, 553));
  await page.locator("summary").tap();
  await page.locator(".lines button").first().waitFor();
  const sides = await page.locator("button, summary").evaluateAll((parts) =>
    parts.flatMap((part) => [part.offsetWidth, part.offsetHeight]),
  );
  assert.equal(sides.length, 2 * (2 + 1 + 5 + 8));
  assert.ok(Math.min(...sides) >= 44, `one has a side of ${Math.min(...sides)} pixels`);
});
