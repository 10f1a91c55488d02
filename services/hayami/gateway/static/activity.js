// One piece of work at a time, behind a progress bar.

import { Dismissed } from "./dialogs.js";
import { byId } from "./dom.js";
import { t } from "./language.js";
import { clearNotices, notifyError } from "./notices.js";

const dialog = byId("progress");
const heading = byId("progress-title");
const bar = byId("progress-bar");
const stageLine = byId("progress-stage");
const cancel = byId("progress-cancel");

function retitle(title) {
  heading.textContent = title;
  stageLine.textContent = "";
  bar.removeAttribute("value");
}

/**
 * Resolves to the result of `task({signal, report, retitle})`; or to undefined if it was cancelled, one of
 * its questions was dismissed, or its error has been shown.
 */
export async function perform(title, task, { cancellable = true } = {}) {
  const controller = new AbortController();
  const { signal } = controller;
  const cancelled = Promise.withResolvers();
  const report = ({ progress, stage }) => {
    if (signal.aborted) return;
    if (progress !== undefined) bar.value = progress;
    stageLine.textContent = t(`stage.${stage ?? "queued"}`);
  };
  clearNotices();
  retitle(title);
  cancel.hidden = !cancellable;
  dialog.closedBy = cancellable ? "closerequest" : "none";
  cancel.onclick = dialog.oncancel = (event) => {
    event.preventDefault();
    if (!cancellable) return;
    cancelled.reject(new Dismissed());
    controller.abort();
  };
  dialog.showModal();
  try {
    return await Promise.race([task({ signal, report, retitle }), cancelled.promise]);
  } catch (error) {
    notifyError(error);
    return undefined;
  } finally {
    dialog.close();
  }
}
