// All that is open in this tab: the documents, their topics, and a review of each table made of them.

import { Review } from "./review.js";
import { keep, kept } from "./storage.js";

/** A topic's key is the places that lead to it, such as "0.2". This one is the root's: all the documents. */
export const WHOLE = "";

export const childKey = (key, place) => (key === WHOLE ? String(place) : `${key}.${place}`);

export class Workspace {
  topics = null;
  /** By topic key. */
  reviews = new Map();

  /** `feed` is {name, documents, sources, readOptions}; `files` are those that it was read from. */
  constructor(feed, files) {
    Object.assign(this, { feed, files });
  }

  /** The workspace as it was before a reload, or null. */
  static async restore() {
    const parts = await kept();
    if (!parts.has("feed") || !parts.has(`origin ${WHOLE}`)) return null;
    const workspace = new Workspace(parts.get("feed"), parts.get("files"));
    workspace.topics = parts.get("topics") ?? null;
    for (const [name, origin] of parts) {
      const [kind, key] = name.split(" ");
      if (kind !== "origin") continue;
      const changes = [];
      while (parts.has(`change ${key} ${changes.length}`)) {
        changes.push(parts.get(`change ${key} ${changes.length}`));
      }
      workspace.#hold(key, origin, changes);
    }
    return workspace;
  }

  topicAt(key) {
    const places = key === WHOLE ? [] : key.split(".");
    return places.reduce((topic, place) => topic?.children[place], this.topics);
  }

  /** The {name, documents} of a topic. */
  batchOf(key) {
    if (key === WHOLE) return this.feed;
    const { name, documents } = this.topicAt(key);
    const ids = new Set(documents);
    return { name, documents: this.feed.documents.filter(({ id }) => ids.has(id)) };
  }

  /** The topic tree, with the tables that have been made of its topics. */
  topicsWithTables(key = WHOLE) {
    const topic = this.topicAt(key);
    const children = topic.children.map((_, place) => this.topicsWithTables(childKey(key, place)));
    return { ...topic, children, table: key === WHOLE ? undefined : this.reviews.get(key)?.table };
  }

  setTable(key, origin) {
    this.#hold(key, origin);
    this.#keep();
  }

  /** The tables of the old topics go with them. */
  setTopics(topics) {
    this.topics = topics;
    this.reviews = new Map([[WHOLE, this.reviews.get(WHOLE)]]);
    this.#keep();
  }

  #hold(key, origin, changes) {
    const review = new Review(this.batchOf(key), origin, changes);
    review.addEventListener("change", () => this.#keep());
    this.reviews.set(key, review);
  }

  #keep() {
    const { feed, files, topics } = this;
    const parts = new Map(Object.entries({ feed, files, topics }));
    for (const [key, { origin, changes }] of this.reviews) {
      parts.set(`origin ${key}`, origin);
      for (const [index, change] of changes.entries()) parts.set(`change ${key} ${index}`, change);
    }
    keep(parts);
  }
}
