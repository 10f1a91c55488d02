// The topic tree, as a list that opens and closes by mouse and by keyboard.

import { clamp, fill, html } from "./dom.js";

const INDENT = 18;

export class Tree {
  #open = new Set();
  // The topics in view, top to bottom, each as {topic, parent, level}.
  #items = [];

  constructor(element, { label, onSelect }) {
    Object.assign(this, { element, label, onSelect });
    element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** `trail` holds the topics from the root down to the one to select. */
  show(trail) {
    if (trail[0] !== this.root) this.#open = new Set([trail[0]]);
    this.root = trail[0];
    for (const topic of trail.slice(0, -1)) this.#open.add(topic);
    this.#select(trail.at(-1));
  }

  #select(topic) {
    const inView = (topic, parent, level) => [
      { topic, parent, level },
      ...(this.#open.has(topic) ? topic.children.flatMap((child) => inView(child, topic, level + 1)) : []),
    ];
    this.selected = topic;
    this.#items = inView(this.root, null, 1);
    fill(
      this.element,
      this.#items.map((item, index) => this.#draw(item, index)),
    );
    const item = this.element.querySelector("[aria-selected=true]");
    this.element.setAttribute("aria-activedescendant", item.id);
    item.scrollIntoView({ block: "nearest" });
    this.onSelect(topic);
  }

  #draw({ topic, level }, index) {
    const onclick = (event) => {
      const closes = this.#open.has(topic) && event.target.matches(".twisty");
      this.#open[closes ? "delete" : "add"](topic);
      this.#select(topic);
    };
    return html(
      "li",
      {
        id: `topic-${index}`,
        role: "treeitem",
        "aria-level": level,
        "aria-selected": topic === this.selected,
        "aria-expanded": topic.children.length ? this.#open.has(topic) : null,
        style: { paddingLeft: `${(level - 1) * INDENT}px` },
        onclick,
      },
      html("span", { class: "twisty" }),
      html("span", { class: "name" }, this.label(topic)),
      html("small", {}, topic.documents.length.toLocaleString()),
    );
  }

  #press(event) {
    const index = this.#items.findIndex(({ topic }) => topic === this.selected);
    const { topic, parent } = this.#items[index];
    const isOpen = this.#open.has(topic) && topic.children.length > 0;
    const at = (position) => this.#items[clamp(position, 0, this.#items.length - 1)].topic;
    const target = {
      ArrowUp: at(index - 1),
      ArrowDown: at(index + 1),
      ArrowRight: isOpen ? at(index + 1) : topic,
      ArrowLeft: isOpen ? topic : (parent ?? topic),
      Home: at(0),
      End: at(Infinity),
    }[event.key];
    if (!target || event.altKey) return;
    event.preventDefault();
    if (event.key === "ArrowRight") this.#open.add(topic);
    if (event.key === "ArrowLeft") this.#open.delete(topic);
    this.#select(target);
  }
}
