// Sets the problems for paper: numbered diagrams, and then the solutions.
/* global all, element, Board */
/* exported printedSheet */

const DIAGRAMS_ACROSS = 3;

/**
 * Copies of an element's children, as they were before any move was played.
 * @param {HTMLElement} parent
 */
function copies(parent) {
  const copy = /** @type {HTMLElement} */ (parent.cloneNode(true));
  for (const note of all(copy, ".current")) note.remove();
  return [...copy.childNodes];
}

/** @param {HTMLElement} article */
function numberOf(article) {
  return article.id.slice(1);
}

/**
 * The problem's diagram, and those of twins that words do not describe.
 * @param {HTMLElement} article
 */
function cards(article) {
  const [first, ...twins] = all(article, "figure");
  return [first, ...twins.filter((twin) => twin.dataset.printedAs !== undefined)].map((figure) => {
    const heading = element("header", "", figure === first ? copies(all(article, "header")[0]) : []);
    for (const link of all(heading, "h2 a")) link.remove();
    const label = `${numberOf(article)} ${figure?.dataset.printedAs ?? ""}`.trim();
    heading.prepend(element("p", "label", [label]));
    const card = element("div", `card ${article.className}`.trim(), [heading]);
    if (figure) card.append(new Board(figure).picture(), element("div", "caption", copies(all(figure, "figcaption")[0])));
    return card;
  });
}

/** @param {HTMLElement} article */
function printedSolution(article) {
  const parts = all(article, ".lines, .remark").map((part) => element("div", part.classList[0], copies(part)));
  if (parts.length === 0) return [];
  const name = [...all(article, "h2")[0].childNodes].filter((node) => node instanceof Text).map((text) => text.data);
  return [element("div", "answer", [element("h3", "", [`${numberOf(article)}.`, ...name]), ...parts])];
}

/** @param {HTMLElement[]} articles */
function printedSheet(articles) {
  const sheet = element("div", "sheet");
  let row = null;
  for (const card of articles.flatMap(cards)) {
    const isWide = card.classList.contains("wide");
    if (!row || isWide || row.childElementCount === DIAGRAMS_ACROSS) row = sheet.appendChild(element("div", "cards"));
    row.append(card);
    if (isWide) row = null;
  }
  const answers = articles.flatMap(printedSolution);
  if (answers.length > 0) {
    const titles = new Set(articles.map((article) => article.querySelector("summary")?.textContent));
    const plural = answers.length > 1 ? "Solutions" : "Solution";
    const title = titles.has("Solution") ? plural : titles.has("Moves") ? "Moves" : "Remarks";
    sheet.append(element("div", "answers", [element("h2", "", [title]), ...answers]));
  }
  return sheet;
}
