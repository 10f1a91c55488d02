// The first view: the columns that she wants, and documents from files, pasted text or an example.

import { request } from "./api.js";
import { button, byId, fill, html } from "./dom.js";
import { t } from "./language.js";
import { chooseColumns, chosenColumns } from "./options.js";

const KINDS = ["earthquakes", "product_launches", "acquisitions", "store_openings"];

async function exampleFile(kind) {
  const { content } = await request("GET", `examples/${kind}.jsonl`);
  return new File([content], `${kind}.jsonl`);
}

export class StartView {
  /** The name of the saved schema that gives the columns, if she has chosen one. */
  schema = null;

  /** `open({files, name, readOptions})` takes what she brings; `files` may be promises. */
  constructor(open) {
    this.open = open;
    const files = byId("files");
    byId("choose").onclick = () => files.click();
    files.onchange = () => {
      open({ files: [...files.files] });
      // Otherwise choosing the same file again would be no change.
      files.value = "";
    };
    byId("paste").onsubmit = (event) => {
      event.preventDefault();
      const files = [new File([byId("pasted").value], t("start.pasted"))];
      open({ files, readOptions: { input_format: "pasted" } });
    };
    byId("asked").oninput = byId("discover").onchange = () => {
      chooseColumns({ columns: byId("asked").value, discover: byId("discover").checked });
      byId("discover").disabled = !byId("asked").value.trim();
    };
    byId("forget-schema").onclick = () => this.useSchema(null);
    this.#acceptDrops();
  }

  useSchema(name) {
    this.schema = name;
    this.render();
  }

  render() {
    const { columns, discover } = chosenColumns();
    byId("asked").value = columns;
    Object.assign(byId("discover"), { checked: discover, disabled: !columns.trim() });
    byId("asking").hidden = this.schema !== null;
    byId("using").hidden = this.schema === null;
    byId("using-name").textContent = t("start.using", { name: this.schema });
    const card = (name, kinds) =>
      button(
        [html("strong", {}, t(`example.${name}`)), html("small", {}, t(`example.${name}Hint`))],
        () => this.open({ files: kinds.map(exampleFile), name, readOptions: {} }),
        { class: "card" },
      );
    fill(
      byId("examples"),
      KINDS.map((kind) => card(kind, [kind])),
      card("mixed", KINDS),
    );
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
      if (!document.querySelector("dialog[open]")) this.open({ files: [...event.dataTransfer.files] });
    });
  }
}
