// Draws positions that were computed when the page was written. The script knows no chess:
// a step is a list of places on the board, each with the picture to show there.
/* exported all, element, Board */

/** @typedef {[place: number, sprite: number]} Square */
/**
 * @typedef {object} Step
 * @property {number | null} parent
 * @property {number} printed Its place among the twin's printed moves.
 * @property {string} number `2.` or `2...`.
 * @property {Square[]} changes
 */

const SVG = "http://www.w3.org/2000/svg";
const SQUARE = 100;
const MARK_INSET = 3;

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * @param {string} name
 * @param {string} className
 * @param {Iterable<Node | string>} children
 */
function element(name, className, children = []) {
  const made = document.createElement(name);
  if (className) made.className = className;
  for (const child of children) made.append(child);
  return made;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function shape(name, attributes) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

/** Reads the `Packed` numbers of play.rs. */
class Unpacker {
  constructor(text = "") {
    this.text = text;
    this.at = 0;
  }

  get isDone() {
    return this.at >= this.text.length;
  }

  number() {
    let number = 0;
    for (let weight = 1; !this.isDone; weight *= 32) {
      const bits = this.text.charCodeAt(this.at++) - 63;
      number += (bits % 32) * weight;
      if (bits < 32) break;
    }
    return number;
  }

  /** @returns {Square[]} */
  squares() {
    return Array.from({ length: this.number() }, () => [this.number(), this.number()]);
  }
}

/** @typedef {{width: number, height: number, corners: {x: number, y: number}[]}} Geometry */
/** @type {Map<string, Geometry>} */
const geometries = new Map();

/** @param {string} id */
function geometryOf(id) {
  let geometry = geometries.get(id);
  if (!geometry) {
    const packed = new Unpacker(document.getElementById(id)?.dataset.geometry);
    geometry = { width: packed.number(), height: packed.number(), corners: [] };
    while (!packed.isDone) geometry.corners.push({ x: packed.number(), y: packed.number() });
    geometries.set(id, geometry);
  }
  return geometry;
}

/** @type {string[]} */
let spriteIds = [];

/** @param {number} sprite */
function spriteId(sprite) {
  // More are defined as the page loads.
  if (sprite > spriteIds.length) {
    spriteIds = all(document, ".definitions").flatMap((block) => block.dataset.sprites?.match(/\S+/g) ?? []);
  }
  return spriteIds[sprite - 1];
}

/** One twin's diagram and its play. */
class Board {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    const packed = new Unpacker(figure.dataset.play);
    const written = all(figure, ".board")[0];
    this.figure = figure;
    this.description = written.getAttribute("aria-label") ?? written.textContent ?? "";
    this.id = `board-${packed.number()}`;
    this.diagram = packed.squares();
    this.start = packed.number() ? packed.squares() : this.diagram;
    const opening = packed.number();
    /** Where Forward leads from the diagram. */
    this.opening = opening ? opening - 1 : null;
    /** @type {Step[]} */
    this.steps = [];
    while (!packed.isDone) {
      const [distance, printed, number] = [packed.number(), packed.number(), packed.number()];
      this.steps.push({
        parent: distance ? this.steps.length - distance : null,
        printed,
        number: Math.floor(number / 2) + (number % 2 ? "." : "..."),
        changes: packed.squares(),
      });
    }
    /** @type {Record<number, string[] | undefined>} The notes on pieces, by the step that sets them. */
    this.notes = JSON.parse(figure.dataset.notes ?? "{}");
  }

  /**
   * @param {number | null} index
   * @returns {number[]} The steps that lead to it, itself last.
   */
  path(index) {
    const path = [];
    for (let at = index; at !== null; at = this.steps[at].parent) path.push(at);
    return path.reverse();
  }

  /**
   * The position after a step, or the diagram.
   * @param {number | null} index
   */
  picture(index = null, label = this.description) {
    const { width, height, corners } = geometryOf(this.id);
    const line = this.path(index).map((at) => this.steps[at].changes);
    const [marks, pieces] = ["marks", "pieces"].map((name) => shape("g", { class: name }));
    for (const [place, sprite] of new Map(index === null ? this.diagram : this.start.concat(line.flat()))) {
      if (sprite) pieces.append(shape("use", { href: `#${spriteId(sprite)}`, ...corners[place] }));
    }
    const size = SQUARE - 2 * MARK_INSET;
    for (const [place] of line.at(-1) ?? []) {
      const { x, y } = corners[place];
      marks.append(shape("rect", { x: x + MARK_INSET, y: y + MARK_INSET, width: size, height: size }));
    }
    const picture = shape("svg", { class: "board", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
    picture.append(shape("use", { href: `#${this.id}` }), marks, pieces);
    return picture;
  }

  /**
   * @param {number | null} index
   * @param {string} move The step in words.
   */
  draw(index, move) {
    const [picture, caption] = all(this.figure, ".board, figcaption");
    const drawn = this.picture(index, index === null ? this.description : `Position after ${move}`);
    // The element stays, since a click on it may be under way.
    if (picture instanceof SVGElement) {
      picture.replaceChildren(...drawn.children);
      picture.setAttribute("aria-label", drawn.getAttribute("aria-label") ?? "");
    } else {
      picture.replaceWith(drawn);
    }

    // A caption that shrank would move the buttons from under a finger.
    caption.style.minHeight = index === null ? "" : `${caption.getBoundingClientRect().height}px`;
    caption.classList.toggle("playing", index !== null);
    for (const note of all(caption, ".current")) note.remove();
    const notes = this.path(index).map((at) => this.notes[at]).filter(Boolean).at(-1) ?? [];
    const legend = caption.querySelector(".legend");
    for (const note of notes) caption.insertBefore(element("p", "note current", [note]), legend);
  }
}
