// Plays through one problem.
/* global all, element, Board */
/* exported Viewer */

const CONTROLS = [
  ["start", "Back to the diagram (Home)", "↺"],
  ["back", "Previous move (left arrow)", "←"],
  ["forward", "Next move (right arrow)", "→"],
  ["previous", "Previous variation (up arrow)", "↑"],
  ["next", "Next variation (down arrow)", "↓"],
];

function controls() {
  const buttons = CONTROLS.map(([go, name, sign]) => {
    const button = element("button", "", [sign]);
    button.dataset.go = go;
    button.title = name;
    button.setAttribute("aria-label", name);
    return button;
  });
  return element("div", "controls", [...buttons, element("output", "", ["Diagram"])]);
}

/**
 * Makes a printed move a button, on one line with its brackets and its comma.
 * @param {HTMLElement} move
 */
function moveButton(move) {
  const button = element("button", move.className, [move.textContent ?? ""]);
  const group = element("span", "move", [button]);
  const { previousSibling: before, nextSibling: after } = move;
  if (before instanceof Text && before.data.endsWith("(")) group.prepend(before.splitText(before.length - 1));
  if (after instanceof Text && /^[,)]/.test(after.data)) {
    after.splitText(1);
    group.append(after);
  }
  move.replaceWith(group);
  return button;
}

/**
 * Says whether a list of moves goes on below its edge, since a phone shows no scroll bar.
 * @param {Element} lines
 */
function markOverflow(lines) {
  lines.classList.toggle("more", lines.scrollHeight - lines.scrollTop - lines.clientHeight > 4);
}

const listSizes = new ResizeObserver((entries) => entries.forEach(({ target }) => markOverflow(target)));

/** The state of one problem, made when it comes into sight or is touched. */
class Viewer {
  /** @param {HTMLElement} article */
  constructor(article) {
    this.article = article;
    this.boards = all(article, "figure").map((figure) => new Board(figure));
    this.twinButtons = all(article, ".twins button");
    this.lines = all(article, ".lines").at(0);
    /** @type {HTMLElement[][]} Those of each twin, once the solution has been opened. */
    this.moveButtons = [];
    this.twin = 0;
    /** @type {number | null} */
    this.current = null;
    this.boards[0]?.draw(null, "");
    if (this.boards.some((board) => board.opening !== null)) this.lines?.before(controls());
  }

  /** Whether the arrow keys may play moves: the solution is open, and the board in sight. */
  get takesKeys() {
    if (this.article.hidden || !this.article.querySelector("details[open] .controls")) return false;
    const { top, bottom, height } = all(this.board.figure, ".board")[0].getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0) > height / 4;
  }

  get board() {
    return this.boards[this.twin];
  }

  get button() {
    return this.current === null ? null : this.moveButtons[this.twin][this.board.steps[this.current].printed];
  }

  addButtons() {
    const { lines } = this;
    if (!lines || this.moveButtons.length > 0) return;
    this.moveButtons = this.boards.map(() => []);
    let twin = 0;
    for (const part of all(lines, "[data-twin], a")) {
      if (part.dataset.twin) twin = Number(part.dataset.twin);
      else this.moveButtons[twin].push(moveButton(part));
    }
    lines.addEventListener("scroll", () => markOverflow(lines));
    listSizes.observe(lines);
  }

  /**
   * The steps after a step, or from the diagram, in the order of the page.
   * @param {number | null} parent
   */
  following(parent) {
    const { steps } = this.board;
    return [...steps.keys()].filter((at) => steps[at].parent === parent).sort((a, b) => steps[a].printed - steps[b].printed);
  }

  /**
   * @param {number} twin
   * @param {number | null} index
   */
  show(twin, index) {
    this.button?.removeAttribute("aria-current");
    this.twin = twin;
    this.current = index;
    this.button?.setAttribute("aria-current", "step");
    this.boards.forEach((board, n) => (board.figure.hidden = n !== twin));
    this.twinButtons.forEach((button, n) => button.setAttribute("aria-pressed", String(n === twin)));
    // A reply is printed without its number.
    const [number, text] = [index === null ? "" : this.board.steps[index].number, this.button?.textContent ?? ""];
    const move = text.startsWith(number) ? text : number + text;
    this.board?.draw(index, move);
    const status = this.article.querySelector("output");
    if (status) status.textContent = index === null ? "Diagram" : `After ${move}`;
  }

  /** @param {number} twin */
  pickTwin(twin) {
    this.show(twin, null);
    if (this.article.querySelector("details[open]")) this.revealLines();
  }

  /** @param {boolean} isOpen */
  toggled(isOpen) {
    if (!isOpen) return this.show(this.twin, null);
    this.addButtons();
    if (this.current === null) this.revealLines();
  }

  /**
   * Variations that end alike share buttons: stay in the variation that is on the board.
   * @param {HTMLElement} button
   */
  choose(button) {
    const twin = this.moveButtons.findIndex((buttons) => buttons.includes(button));
    const [board, printed] = [this.boards[twin], this.moveButtons[twin].indexOf(button)];
    const candidates = [...board.steps.keys()].filter((index) => board.steps[index].printed === printed);
    const onBoard = new Set(twin === this.twin ? board.path(this.current) : []);
    const shared = (/** @type {number} */ index) => board.path(index).filter((at) => onBoard.has(at)).length;
    const best = candidates.reduce((a, b) => (shared(b) > shared(a) ? b : a));
    this.show(twin, best);
    this.revealBoard();
  }

  /**
   * The alternative to the latest move that has one.
   * @param {1 | -1} direction
   */
  variation(direction) {
    for (const index of this.board.path(this.current).reverse()) {
      const siblings = this.following(this.board.steps[index].parent);
      const other = siblings[siblings.indexOf(index) + direction];
      if (other !== undefined) return other;
    }
    return this.current;
  }

  /** The twin on the board or, if that has no moves, as a zero position has none, the next that has. */
  playableTwin() {
    const isPlayable = (/** @type {Board} */ board) => board.opening !== null;
    const later = this.boards.findIndex((board, n) => n >= this.twin && isPlayable(board));
    return later >= 0 ? later : this.boards.findIndex(isPlayable);
  }

  /** @param {string} where */
  go(where) {
    this.addButtons();
    const { current } = this;
    let [twin, target] = [this.twin, /** @type {number | null} */ (null)];
    if (where === "forward" && current === null) {
      twin = this.playableTwin();
      target = this.boards[twin].opening;
    } else if (where === "forward") {
      target = this.following(current)[0] ?? current;
    } else if (where === "back" && current !== null) {
      target = this.board.steps[current].parent;
    } else if (where === "next" || where === "previous") {
      target = this.variation(where === "next" ? 1 : -1);
    }
    this.show(twin, target);
    this.revealButton();
    this.revealBoard();
  }

  revealBoard() {
    this.board.figure.querySelector(".board")?.scrollIntoView({ block: "nearest" });
  }

  /** Scrolls the list of moves and not the page, which would take the board out of sight. */
  revealButton() {
    const { button, lines } = this;
    if (!button || !lines) return;
    const [inner, outer] = [button.getBoundingClientRect(), lines.getBoundingClientRect()];
    // A line to spare keeps the move clear of the sign that the list goes on.
    lines.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom + inner.height - outer.bottom, 0));
  }

  /** Brings the moves of the twin on the board into view. The board is sticky, so it stays too. */
  revealLines() {
    const { lines } = this;
    if (!lines) return;
    const heading = lines.querySelector(`[data-twin="${this.twin}"]`);
    lines.scrollTop = heading ? lines.scrollTop + heading.getBoundingClientRect().top - lines.getBoundingClientRect().top : 0;
    const { top, bottom } = this.article.getBoundingClientRect();
    if (top < innerHeight && bottom > 0) lines.scrollIntoView({ block: "nearest" });
  }
}
