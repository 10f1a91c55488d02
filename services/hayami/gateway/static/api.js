// Requests to the gateway. Paths are relative, so the page also works under a proxy's prefix.

import { Dismissed } from "./dialogs.js";
import { askForKey, storedKey } from "./key.js";

const POLL_SECONDS = 0.5;
const MAX_FAILED_POLLS = 30;
const MAX_PAUSE_SECONDS = 5;

/** A problem document from the server, or a failure of the page's own in the same shape. */
export class Problem extends Error {
  constructor(fields) {
    super(fields.detail ?? fields.code);
    Object.assign(this, fields);
  }
}

/** Integers too long for a double, such as ids in metadata, keep all their digits. */
export function parseJson(text) {
  if (!/[:,[]\s*-?\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_, value, context) =>
    /^-?\d{16,}$/.test(context?.source) ? JSON.rawJSON(context.source) : value,
  );
}

/**
 * Resolves to {status, headers, content}, its bytes. `body` is FormData, or a value to send as JSON.
 * Asks for an API key until the server accepts one.
 */
export async function request(method, path, { body, headers = {}, signal } = {}) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const sent = new Headers(headers);
  if (isJson) sent.set("Content-Type", "application/json");
  if (storedKey()) sent.set("Authorization", `Bearer ${storedKey()}`);
  const lost = (error) => {
    throw signal?.aborted ? error : new Problem({ code: "unreachable" });
  };
  const options = { method, headers: sent, body: isJson ? JSON.stringify(body) : body, signal };
  const response = await fetch(path, options).catch(lost);
  const { ok, status } = response;
  if (ok) return { status, headers: response.headers, content: await response.arrayBuffer().catch(lost) };
  if (status === 401) {
    if (!(await askForKey({ refused: sent.has("Authorization") }))) throw new Dismissed();
    return request(method, path, { body, headers, signal });
  }
  // A proxy's error is not a problem document.
  throw new Problem({ status, ...(await response.json().catch(() => ({}))) });
}

export const read = async (response) => parseJson(new TextDecoder().decode((await response).content));

const mayPass = ({ code, status }) => code === "unreachable" || [408, 429].includes(status) || status >= 500;

/** A job goes on without us, so a lost connection or a restarting gateway is only waited out. */
async function getWithRetries(path, { signal, report }) {
  for (let failures = 1; ; failures++) {
    try {
      return await request("GET", path, { signal });
    } catch (error) {
      if (signal.aborted || !mayPass(error) || failures === MAX_FAILED_POLLS) throw error;
    }
    report({ stage: "reconnecting" });
    const seconds = Math.min(failures * POLL_SECONDS, MAX_PAUSE_SECONDS);
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}

/** Runs a request as a job, telling `activity` of its progress, and gives the result's response. */
export async function work(method, path, body, activity, headers = {}) {
  const { signal } = activity;
  signal.throwIfAborted();
  // This request is never aborted, since only its reply names the job to cancel.
  const response = await request(method, path, { body, headers: { ...headers, Prefer: "respond-async" } });
  if (response.status !== 202) return response;
  let job = await read(response);
  const jobPath = `jobs/${job.id}`;
  // If this fails, the job ends and expires by itself.
  const cancel = () => request("DELETE", jobPath).catch(() => {});
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  while (job.status === "queued" || job.status === "running") {
    activity.report(job);
    job = await read(getWithRetries(`${jobPath}?wait=${POLL_SECONDS}`, activity));
  }
  signal.removeEventListener("abort", cancel);
  if (job.error) throw new Problem(job.error);
  return getWithRetries(`${jobPath}/result`, activity);
}

export const extract = (documents, options, activity) =>
  read(work("POST", "extract", { documents, options }, activity));
