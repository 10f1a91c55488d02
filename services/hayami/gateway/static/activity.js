// One piece of work at a time, behind a progress bar.

import { byId } from "./dom.js";
import { t } from "./language.js";
import { clearNotices, notifyError } from "./notices.js";

const dialog = byId("progress");
const bar = byId("progress-bar");
const stage = byId("progress-stage");
const cancel = byId("progress-cancel");

function report(job) {
  bar.value = job.progress;
  stage.textContent = t(`stage.${job.stage ?? "queued"}`);
}

/** Resolves to the result of `task({signal, report})`; or to undefined if it was cancelled or its error shown. */
export async function perform(title, task, { cancellable = true } = {}) {
  const controller = new AbortController();
  clearNotices();
  byId("progress-title").textContent = title;
  stage.textContent = "";
  bar.removeAttribute("value");
  cancel.hidden = !cancellable;
  dialog.closedBy = cancellable ? "closerequest" : "none";
  cancel.onclick = dialog.oncancel = (event) => {
    event.preventDefault();
    if (cancellable) controller.abort();
  };
  dialog.showModal();
  try {
    return await task({ signal: controller.signal, report });
  } catch (error) {
    if (!controller.signal.aborted) notifyError(error);
    return undefined;
  } finally {
    dialog.close();
  }
}
