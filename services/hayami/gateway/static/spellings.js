// A column's groups of spellings, to split and to join.

import { button, fill, html, pagedList } from "./dom.js";
import { normalise, patternOf } from "./finding.js";
import { t } from "./language.js";

const GROUPS_AT_ONCE = 50;

const placed = (spellings, group) => Object.fromEntries(spellings.map(({ text }) => [text, group]));

function splitOff(spelling, { name, spellings }) {
  const others = spellings.filter((other) => other !== spelling);
  // The others cannot keep a name that is this spelling.
  return { ...(name === spelling.text && placed(others, others[0].text)), [spelling.text]: spelling.text };
}

export class SpellingsPane {
  #query = html("input", { type: "search", lang: "ja" });

  /** `spell(spellings)` takes her change: each spelling's group, or null to leave it to Hayami. */
  show(pane, { name, groups }, spell) {
    const ticked = new Set();
    const joinTicked = () => {
      const chosen = groups.filter((group) => ticked.has(group));
      const spellings = chosen.flatMap((group) => group.spellings);
      spell(placed(spellings, chosen[0].name));
    };
    const join = button(t("spellings.join"), joinTicked, { class: "primary", disabled: true });
    const tick = (group) => {
      if (!ticked.delete(group)) ticked.add(group);
      join.disabled = ticked.size < 2;
    };
    const list = html("div", { class: "spellings" });
    const drawList = () => {
      const pattern = patternOf(this.#query.value);
      const matches = (group) => group.spellings.some(({ text }) => pattern.test(normalise(text)));
      const listed = groups.filter((group) => ticked.has(group) || matches(group));
      const draw = (group) => this.#group(group, ticked.has(group), () => tick(group), spell);
      fill(list, pagedList(listed, draw, GROUPS_AT_ONCE, t("more")));
    };
    const search = t("spellings.search");
    Object.assign(this.#query, { oninput: drawList, placeholder: search, ariaLabel: search });
    if (name !== this.name) this.#query.value = "";
    this.name = name;
    drawList();
    fill(
      pane,
      html("h3", {}, t("spellings.title", { name })),
      html("p", { class: "small muted" }, t("spellings.hint")),
      html("div", { class: "bar spelling-tools" }, this.#query, join),
      list,
    );
  }

  #group(group, checked, onchange, spell) {
    const { name, count, spellings } = group;
    const member = (spelling) =>
      html(
        "div",
        { class: "bar member" },
        html("span", { class: spelling.taught && "value taught" }, spelling.text),
        html("small", {}, spelling.count.toLocaleString()),
        button(t("spellings.split"), () => spell(splitOff(spelling, group)), {
          class: "quiet small push",
          "aria-label": t("spellings.splitOff", spelling),
        }),
      );
    const forget = () => spell(placed(spellings, null));
    return html(
      "li",
      { lang: "ja" },
      html(
        "div",
        { class: "bar" },
        html("label", { class: "choice" }, html("input", { type: "checkbox", checked, onchange }), name),
        html("small", {}, count.toLocaleString()),
        spellings.some(({ taught }) => taught) &&
          button(t("spellings.forget"), forget, { class: "quiet small push" }),
      ),
      spellings.length > 1 && spellings.map(member),
    );
  }
}
