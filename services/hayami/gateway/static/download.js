// Results as files. The server writes them, so they are the same files that the command line writes.

import { perform } from "./activity.js";
import { request } from "./api.js";
import { ask, radios } from "./dialogs.js";
import { html } from "./dom.js";
import { t } from "./language.js";
import { notifyWarnings } from "./notices.js";

const FORMATS = ["xlsx", "csv", "html", "json", "jsonl"];
const KEEP_URL_MILLISECONDS = 60_000;

export function saveFile({ content, headers }, name) {
  const href = URL.createObjectURL(new Blob([content], { type: headers.get("Content-Type") }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MILLISECONDS);
}

/** `result` is a table, topic tree or count of `batch`, and `kind` says which. */
export async function download(result, batch, kind) {
  const choices = FORMATS.map((format) => [format, t(`format.${format}`), t(`format.${format}Hint`)]);
  const answer = await ask(t("download.title"), radios("format", choices), { download: t("download.title") });
  if (!answer) return;
  const { format } = answer;
  const body = { result: { ...result, sources: batch.sources }, documents: batch.documents };
  await perform(t("busy.writing"), async ({ signal }) => {
    const response = await request("POST", `render?format=${format}`, { body, signal });
    // The suffix keeps the file apart from the one that it was made from.
    saveFile(response, `${batch.name}-${kind}.${format}`);
    const codes = response.headers.get("Hayami-Warning")?.split(", ") ?? [];
    notifyWarnings(codes.map((code) => ({ code })));
  });
}
