// The topics view: the tree, a topic's sentences, and the documents that say them.

import { button, byId, fill, html } from "./dom.js";
import { download } from "./download.js";
import { showEvidence } from "./evidence.js";
import { t } from "./language.js";
import { Tree } from "./tree.js";
import { childKey, WHOLE } from "./workspace.js";

export class TopicsView {
  // By topic: its key in the workspace.
  #keys = new Map();

  /** `openTable(key)` and `makeTables(keys)` tabulate topics; `onSelect(key)` follows her choice. */
  constructor({ openTable, makeTables, onSelect }) {
    Object.assign(this, { openTable, makeTables });
    this.tree = new Tree(byId("tree"), {
      label: (topic) => [
        this.#name(topic),
        this.#hasOwnTable(topic) && html("small", { class: "badge" }, t("tab.table")),
      ],
      onSelect: (topic) => {
        onSelect(this.#keys.get(topic));
        this.#drawTopic(topic);
      },
    });
  }

  show(workspace, key) {
    this.workspace = workspace;
    this.documents = new Map(workspace.feed.documents.map((document) => [document.id, document]));
    this.#keys = new Map([[workspace.topics, WHOLE]]);
    for (const [topic, own] of this.#keys) {
      for (const [place, child] of topic.children.entries()) this.#keys.set(child, childKey(own, place));
    }
    const leadsThere = ([, own]) => own === WHOLE || `${key}.`.startsWith(`${own}.`);
    this.tree.show([...this.#keys].filter(leadsThere).map(([topic]) => topic));
  }

  #name(topic) {
    return topic === this.workspace.topics ? t("topics.all") : topic.name;
  }

  #hasOwnTable(topic) {
    return topic !== this.workspace.topics && this.workspace.reviews.has(this.#keys.get(topic));
  }

  #drawTopic(topic) {
    const { workspace } = this;
    const key = this.#keys.get(topic);
    const untabulated = topic.children.filter((child) => !this.#hasOwnTable(child));
    const makeTables = () => this.makeTables(untabulated.map((child) => this.#keys.get(child)));
    const tabulate = t(workspace.reviews.has(key) ? "topics.openTable" : "topics.tabulate");
    const sentences = topic.sentences.map((sentence) => html("li", {}, this.#sentence(sentence)));
    fill(
      byId("topic"),
      html("h2", {}, this.#name(topic)),
      html(
        "div",
        { class: "bar wrapping" },
        button(tabulate, () => this.openTable(key), { class: "primary" }),
        untabulated.length > 0 && button(t("topics.tabulateEach"), makeTables),
        button(t("download.title"), () => download(workspace.topicsWithTables(), workspace.feed, "topics")),
      ),
      html("p", { class: "muted" }, t(sentences.length ? "topics.sentences" : "topics.noSentences")),
      html("ol", {}, sentences),
    ).scrollTop = 0;
    const quoted = topic.documents.map((id) => ({ document: this.documents.get(id) }));
    showEvidence(byId("evidence"), this.#name(topic), quoted);
  }

  #sentence(sentence) {
    const choose = ({ currentTarget }) => {
      byId("topic").querySelector("[aria-current]")?.removeAttribute("aria-current");
      currentTarget.ariaCurrent = true;
      const quoted = sentence.spans.map((span) => ({ ...span, document: this.documents.get(span.document) }));
      showEvidence(byId("evidence"), sentence.text, quoted);
      byId("evidence").scrollIntoView({ block: "nearest" });
    };
    return button(
      [
        html("span", { lang: "ja" }, sentence.text),
        sentence.possible && html("small", { class: "doubtful" }, t("topics.possible")),
        html("small", { class: "push" }, t("documents", { count: sentence.documents.length })),
      ],
      choose,
    );
  }
}
