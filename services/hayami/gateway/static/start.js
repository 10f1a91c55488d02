// The first view: documents from files, pasted text or an example.

import { perform } from "./activity.js";
import { read, request } from "./api.js";
import { ask, radios } from "./dialogs.js";
import { button, byId, fill, html } from "./dom.js";
import { t } from "./language.js";
import { readOptions } from "./options.js";

const KINDS = ["earthquakes", "product_launches", "acquisitions", "store_openings"];
// Errors whose value lists candidates, and the option that chooses among them.
const SETTLED_BY = { unclear_text_column: "text_column", unclear_sheet: "sheet" };

async function readFiles(files, options, signal) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  for (const [name, value] of Object.entries(options)) body.append(name, value);
  try {
    return (await read(request("POST", "documents", { body, signal }))).documents;
  } catch (error) {
    const option = SETTLED_BY[error.code];
    if (!option) throw error;
    const choices = radios(
      "choice",
      JSON.parse(error.value).map((name) => [name, name]),
    );
    const answer = await ask(t(`start.${option}`), choices, { use: t("options.use") });
    if (!answer) throw error;
    return readFiles(files, { ...options, [option]: answer.choice }, signal);
  }
}

async function exampleFile(kind) {
  const response = await request("GET", `examples/${kind}.jsonl`);
  return new File([await response.blob()], `${kind}.jsonl`);
}

// Cells copied from a spreadsheet arrive with tabs between them.
const isSheet = (text) => /^.*\S\t/.test(text);

function splitDocuments(text) {
  const trimmed = text.trim();
  const blankLine = /\n\s*\n/;
  const texts = trimmed ? trimmed.split(blankLine.test(trimmed) ? blankLine : "\n") : [];
  return texts.map((text, index) => ({ id: String(index + 1), text }));
}

export class StartView {
  /** `open({name, documents})` is called with each batch that the user brings. */
  constructor(open) {
    this.open = open;
    const files = byId("files");
    byId("choose").onclick = () => files.click();
    files.onchange = () => {
      this.#openFiles([...files.files]);
      // Otherwise choosing the same file again would be no change.
      files.value = "";
    };
    byId("pasted").oninput = () => this.#countPasted();
    byId("paste").onsubmit = (event) => {
      event.preventDefault();
      const text = byId("pasted").value;
      if (isSheet(text)) this.#openFiles([new File([text], "pasted.tsv")]);
      else open({ name: "pasted", documents: splitDocuments(text) });
    };
    this.#acceptDrops();
  }

  render() {
    const card = (name, kinds) =>
      button(
        [html("strong", {}, t(`example.${name}`)), html("small", {}, t(`example.${name}Hint`))],
        () =>
          this.#load(name, async (signal) =>
            readFiles(await Promise.all(kinds.map(exampleFile)), {}, signal),
          ),
        { class: "card" },
      );
    fill(
      byId("examples"),
      KINDS.map((kind) => card(kind, [kind])),
      card("mixed", KINDS),
    );
    this.#countPasted();
  }

  #countPasted() {
    const text = byId("pasted").value;
    const count = splitDocuments(text).length;
    byId("pasted-count").value = isSheet(text) ? t("start.cells") : count ? t("documents", { count }) : "";
  }

  #acceptDrops() {
    const hasFiles = (event) => event.dataTransfer.types.includes("Files");
    const light = (isOver) => byId("drop").classList.toggle("over", isOver);
    // The whole window takes the drop: a near miss would make the browser leave the page for the file.
    addEventListener("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      light(true);
    });
    addEventListener("dragleave", () => light(false));
    addEventListener("drop", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      light(false);
      if (!document.querySelector("dialog[open]")) this.#openFiles([...event.dataTransfer.files]);
    });
  }

  #openFiles(files) {
    if (!files.length) return;
    const name = files.length === 1 ? files[0].name.replace(/(\.\w+)?(\.gz)?$/, "") : "documents";
    this.#load(name || "documents", (signal) => readFiles(files, readOptions(), signal));
  }

  async #load(name, readDocuments) {
    const documents = await perform(t("busy.reading"), ({ signal }) => readDocuments(signal));
    if (documents) this.open({ name, documents });
  }
}
