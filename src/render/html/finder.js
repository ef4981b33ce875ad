// The filter, and the address that records it: `?filter=loyd#p12`.
/* global all */
/* exported Finder */

/** @type {Record<string, string | undefined>} Letters that Unicode does not take apart. */
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ħ: "h", ı: "i", ς: "σ", "’": "'" };

/**
 * Without case and accents.
 * @param {string} text
 */
function folded(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "");
  return bare.replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/**
 * `#2` is not `h#2`, `#20` or `#2.5`, but it is `#2*`. `h#` is a helpmate of any length.
 * @param {string} stipulation
 * @param {string} word
 */
function isStipulated(stipulation, word) {
  return stipulation.startsWith(word) && !(/\d$/.test(word) && /^\.?\d/.test(stipulation.slice(word.length)));
}

/**
 * What a problem is found by. Its solution is left out, so that the filter gives nothing away.
 * @param {HTMLElement} article
 */
function searchable(article) {
  const setting = article.firstElementChild ?? article;
  const text = (/** @type {string} */ selector) => folded(all(setting, selector).map((part) => part.textContent).join(" "));
  return {
    words: text("header > *, figcaption p:not(.current)"),
    stipulations: text(".terms b").split(/[\s,]+/),
  };
}

/**
 * Scrolls to a problem, and again for some frames, in which those above it get their real heights.
 * @param {HTMLElement} article
 * @param {number} frames
 */
function holdAtTop(article, frames) {
  article.scrollIntoView();
  if (frames > 0) requestAnimationFrame(() => location.hash === `#${article.id}` && holdAtTop(article, frames - 1));
}

class Finder {
  /**
   * @param {HTMLElement[]} articles
   * @param {(article: HTMLElement) => void} prepare Gives a problem its final height.
   */
  constructor(articles, prepare) {
    const [box, input, count] = all(document, ".finder, .finder input, .finder output");
    this.articles = articles;
    this.prepare = prepare;
    this.input = /** @type {HTMLInputElement} */ (input);
    this.count = count;
    /** @type {ReturnType<typeof searchable>[]} Filled by the first search. */
    this.index = [];
    box.hidden = articles.length < 2;
    input.addEventListener("input", () => {
      this.filter();
      this.writeAddress("");
    });
    addEventListener("popstate", () => this.followAddress());
    this.followAddress();
  }

  filter() {
    const words = folded(this.input.value).match(/\S+/g) ?? [];
    if (words.length > 0 && this.index.length === 0) this.index = this.articles.map(searchable);
    let shown = 0;
    this.articles.forEach((article, n) => {
      const isFound = words.every((word) => {
        const entry = this.index[n];
        return /[#=]/.test(word) ? entry.stipulations.some((one) => isStipulated(one, word)) : entry.words.includes(word);
      });
      if (article.hidden === isFound) article.hidden = !isFound;
      shown += Number(isFound);
    });
    this.count.textContent = `${shown} of ${this.articles.length}`;
  }

  /** @param {string} hash */
  writeAddress(hash) {
    const address = new URL(location.href);
    if (this.input.value.trim()) address.searchParams.set("filter", this.input.value);
    else address.searchParams.delete("filter");
    address.hash = hash;
    try {
      history.replaceState(null, "", address);
      history.scrollRestoration = hash ? "manual" : "auto";
    } catch {
      // A preview in a sandbox may not change its address. The filter works without it.
    }
  }

  /** Shows what the address names. A problem's number outranks a filter that would hide it. */
  followAddress() {
    this.input.value = this.articles.length < 2 ? "" : (new URLSearchParams(location.search).get("filter") ?? "");
    this.filter();
    const named = this.articles.find((article) => `#${article.id}` === location.hash);
    if (!named) return;
    if (named.hidden) {
      this.input.value = "";
      this.filter();
    }
    // This also stops a reload from restoring an offset that was measured among other problems.
    this.writeAddress(location.hash);
    this.prepare(named);
    holdAtTop(named, 6);
  }
}
