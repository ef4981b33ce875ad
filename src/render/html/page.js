// Hands the page's events to the problems.
/* global all, Finder, printedSheet, Viewer */

document.documentElement.classList.add("scripted");

/** @type {WeakMap<Element, Viewer>} */
const viewers = new WeakMap();
/** @type {Viewer | null} The problem that was touched last. */
let active = null;
/** @type {Set<Element>} The problems on the screen, or within a screen of it. */
const nearby = new Set();

/** @param {EventTarget | null} target */
function viewerAt(target) {
  const article = target instanceof Element ? target.closest("article") : null;
  // While the page loads, its last problem may be incomplete.
  if (!article?.nextSibling) return null;
  const viewer = viewers.get(article) ?? new Viewer(article);
  viewers.set(article, viewer);
  return viewer;
}

document.addEventListener("click", ({ target }) => {
  active = viewerAt(target);
  const button = target instanceof Element ? target.closest("button") : null;
  if (!active || !button) return;
  if (button.dataset.go) active.go(button.dataset.go);
  else if (button.closest(".twins")) active.pickTwin(active.twinButtons.indexOf(button));
  else active.choose(button);
});

/** @type {Record<string, string | undefined>} */
const KEYS = { ArrowRight: "forward", ArrowLeft: "back", ArrowDown: "next", ArrowUp: "previous", Home: "start" };

document.addEventListener("keydown", (event) => {
  const where = KEYS[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!where || modified || event.target instanceof HTMLInputElement) return;
  // The right arrow may take up another open solution. The other keys would stop the page's scrolling.
  const others = where === "forward" ? [...nearby].map(viewerAt) : [];
  const viewer = [viewerAt(event.target), active, ...others].find((one) => one?.takesKeys);
  if (!viewer || (viewer.current === null && where !== "forward")) return;
  event.preventDefault();
  active = viewer;
  viewer.go(where);
  viewer.button?.focus({ preventScroll: true });
});

// The event does not bubble, so it is captured.
document.addEventListener(
  "toggle",
  ({ target }) => target instanceof HTMLDetailsElement && viewerAt(target)?.toggled(target.open),
  true,
);

const removeSheet = () => document.querySelector(".sheet")?.remove();
addEventListener("afterprint", removeSheet);
addEventListener("beforeprint", () => {
  removeSheet();
  all(document, "main")[0].before(printedSheet(all(document, "article:not([hidden])")));
});

document.addEventListener("DOMContentLoaded", () => {
  const articles = all(document, "article");
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting && viewerAt(target)) nearby.add(target);
        else nearby.delete(target);
      }
    },
    { rootMargin: "100% 0px" },
  );
  new Finder(articles, viewerAt);
  for (const article of articles) observer.observe(article);
});
