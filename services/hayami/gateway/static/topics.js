// The topics view: the tree, a topic's sentences, and the documents that say them.

import { button, byId, fill, html } from "./dom.js";
import { download } from "./download.js";
import { t } from "./language.js";
import { excerpt } from "./spans.js";
import { Tree } from "./tree.js";

const DOCUMENTS_AT_ONCE = 30;
const MARGIN = 70;

export class TopicsView {
  /** `tabulate({name, documents})` makes a table of a topic's documents. */
  constructor(tabulate) {
    this.tabulate = tabulate;
    this.tree = new Tree(byId("tree"), {
      label: (topic) => this.#name(topic),
      onSelect: (topic) => this.#drawTopic(topic),
    });
  }

  show(batch, root) {
    Object.assign(this, { batch, root });
    this.documents = new Map(batch.documents.map((document) => [document.id, document]));
    this.tree.show(root);
  }

  #name(topic) {
    return topic === this.root ? t("topics.all") : topic.name;
  }

  #drawTopic(topic) {
    const name = topic === this.root ? this.batch.name : topic.name;
    const tabulate = () =>
      this.tabulate({ name, documents: topic.documents.map((id) => this.documents.get(id)) });
    const sentences = topic.sentences.map((sentence) => html("li", {}, this.#sentence(sentence)));
    fill(
      byId("topic"),
      html(
        "div",
        { class: "bar" },
        html("h2", {}, this.#name(topic)),
        button(t("download.title"), () => download(this.root, this.batch), { class: "push" }),
        button(t("topics.tabulate"), tabulate, { class: "primary" }),
      ),
      html("p", { class: "muted" }, t(sentences.length ? "topics.sentences" : "topics.noSentences")),
      html("ol", {}, sentences),
    );
    byId("topic").scrollTop = 0;
    this.#drawEvidence(
      this.#name(topic),
      topic.documents.map((document) => ({ document, start: 0, end: 0 })),
    );
  }

  #sentence(sentence) {
    const choose = ({ currentTarget }) => {
      byId("topic").querySelector("[aria-current]")?.removeAttribute("aria-current");
      currentTarget.ariaCurrent = true;
      this.#drawEvidence(sentence.text, sentence.spans);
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

  #drawEvidence(heading, spans) {
    const quotation = (span) => {
      const { id, title, text } = this.documents.get(span.document);
      return html(
        "li",
        { lang: "ja" },
        html("p", { class: "small muted" }, [id, title].filter(Boolean).join(" · ")),
        html("p", {}, excerpt(text, span, MARGIN)),
      );
    };
    const list = html("ul");
    const showMore = () => {
      const shown = list.children.length;
      list.append(...spans.slice(shown, shown + DOCUMENTS_AT_ONCE).map(quotation));
      more.hidden = list.children.length === spans.length;
    };
    const more = button(t("topics.more"), showMore);
    showMore();
    const count = html("small", {}, t("documents", { count: spans.length }));
    fill(byId("evidence"), html("h3", {}, heading, " ", count), list, more).scrollTop = 0;
  }
}
