// Requests to the gateway. Paths are relative, so the page also works under a proxy's prefix.

import { askForKey, storedKey } from "./key.js";

const POLL_SECONDS = 0.5;

/** A problem document from the server, or a failure of the page's own in the same shape. */
export class Problem extends Error {
  constructor(fields) {
    super(fields.detail ?? fields.code);
    Object.assign(this, fields);
  }
}

/** `body` is FormData, or a value to send as JSON. Asks for an API key until the server accepts one. */
export async function request(method, path, { body, headers = {}, signal } = {}) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const sent = new Headers(headers);
  if (isJson) sent.set("Content-Type", "application/json");
  if (storedKey()) sent.set("Authorization", `Bearer ${storedKey()}`);
  const options = { method, headers: sent, body: isJson ? JSON.stringify(body) : body, signal };
  const response = await fetch(path, options).catch((error) => {
    throw signal?.aborted ? error : new Problem({ code: "unreachable" });
  });
  if (response.ok) return response;
  if (response.status === 401 && (await askForKey({ refused: sent.has("Authorization") }))) {
    return request(method, path, { body, headers, signal });
  }
  // A proxy's error is not a problem document.
  const plain = { status: response.status, detail: `HTTP ${response.status} ${response.statusText}` };
  throw new Problem({ ...plain, ...(await response.json().catch(() => ({}))) });
}

/** Runs a request as a job, telling `activity` of its progress, and gives the result's response. */
export async function work(method, path, body, activity, headers = {}) {
  const { signal } = activity;
  const response = await request(method, path, {
    body,
    signal,
    headers: { ...headers, Prefer: "respond-async" },
  });
  if (response.status !== 202) return response;
  let job = await response.json();
  const jobPath = `jobs/${job.id}`;
  // If this fails, the job ends and expires by itself.
  signal.addEventListener("abort", () => request("DELETE", jobPath).catch(() => {}));
  while (job.status === "queued" || job.status === "running") {
    activity.report(job);
    job = await (await request("GET", `${jobPath}?wait=${POLL_SECONDS}`, { signal })).json();
  }
  return request("GET", `${jobPath}/result`, { signal });
}

/** Parses a reply. Integers too long for a double, such as ids in metadata, keep all their digits. */
export async function read(response) {
  const text = await (await response).text();
  if (!/[:,[]\s*-?\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_, value, context) =>
    /^-?\d{16,}$/.test(context?.source) ? JSON.rawJSON(context.source) : value,
  );
}
