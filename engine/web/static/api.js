// Talking to the server, as whichever seat the link gave.

import { showConnection, watchForSlowness } from "./connection.js";

const RETRY_MS = 1500;
// The server sends a heartbeat every 4 seconds.
const SILENCE_MS = 10000;
const CALL_MS = 30000;
// For an upload, and for the calls that go through the whole log.
const LONG_MS = 600000;
const LONG_CALLS = ["look", "charts", "export"];
const UNREACHABLE = "The server cannot be reached. Is `fightlog serve` still running?";
const UNANSWERED = "The server did not answer. That may still have counted, so check the timeline first.";
const LOST = "No connection, so this may be out of date. Trying again…";
const BUSY = "The table is busy, or another program has locked its log.";
const KEPT = `token ${location.pathname}`;
const KEPT_FOR_GM = `GM ${KEPT}`;

/** The token leaves the address bar at once, so that a shared screen or a copied address gives no seat away. */
function takeToken() {
  const given = location.hash.slice(1);
  try {
    // A tab keeps its own seat. A new one with no link takes the one that this browser remembers.
    const remembered = localStorage.getItem(KEPT) || localStorage.getItem(KEPT_FOR_GM);
    const found = given || sessionStorage.getItem(KEPT) || remembered || "";
    sessionStorage.setItem(KEPT, found);
    history.replaceState(null, "", location.pathname);
    return found;
  } catch {
    return given;
  }
}

/** A browser that a player has used never remembers the GM's seat, since that player may open its next tab. */
export function keepSeat({ gm }) {
  try {
    if (!gm) localStorage.removeItem(KEPT_FOR_GM);
    if (!gm || !localStorage.getItem(KEPT)) localStorage.setItem(gm ? KEPT_FOR_GM : KEPT, token);
  } catch {
    // The link is still in the address bar.
  }
}

/** Otherwise a player's seat from an old fight would keep the GM's from being remembered for good. */
export function forgetSeat() {
  try {
    if (localStorage.getItem(KEPT) === token) localStorage.removeItem(KEPT);
  } catch {
    // Nothing was remembered.
  }
}

const token = takeToken();
const headers = { authorization: `Bearer ${token}` };
addEventListener("hashchange", () => location.reload());

export const hasToken = token !== "";

// The requests that wait for an answer. They are given up when the stream falls silent.
const waiting = new Set();

async function send(path, options) {
  let response;
  try {
    response = await fetch(`api/${path}`, { headers, cache: "no-store", ...options });
  } catch {
    throw new Error(UNREACHABLE);
  }
  if (response.ok) return response;
  // What is not JSON comes from a proxy.
  const failure = await response.json().catch(() => ({
    message: response.status >= 500 ? UNREACHABLE : `The proxy turned that away (${response.status}).`,
  }));
  throw Object.assign(new Error(failure.message), failure, { status: response.status });
}

async function post(path, body, limit) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), limit);
  const answered = watchForSlowness();
  waiting.add(request);
  try {
    return await (await send(path, { method: "POST", body, signal: request.signal })).json();
  } catch (error) {
    if (error.status) throw error;
    throw new Error(request.signal.aborted ? UNANSWERED : UNREACHABLE);
  } finally {
    waiting.delete(request);
    clearTimeout(timer);
    answered();
  }
}

export const call = (name, fields = {}) =>
  post(name, JSON.stringify(fields), LONG_CALLS.includes(name) ? LONG_MS : CALL_MS);
export const upload = (file, fields) =>
  post(`upload?${new URLSearchParams({ ...fields, file: file.name })}`, file, LONG_MS);

/** A player is sent only what they can see, so one from the past is asked for with its entry. */
export async function picture(sha256, at) {
  const get = (query) => send(`picture/${sha256}${query}`, { cache: "default" });
  const response = await get("").catch(() => get(`?at=${at}`));
  return URL.createObjectURL(await response.blob());
}

/** The stream's messages, however the network has cut or joined them. */
async function* messages(signal) {
  const response = await send("events", { signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const whole = (rest + read.value).split("\n\n");
    rest = whole.pop();
    yield* whole;
  }
}

/** Server-sent events, through `fetch` because `EventSource` could only carry the token in its address. */
export async function listen(onVersion, onTrouble) {
  let version;
  for (;;) {
    // A browser allows six connections to a server, so tabs that nobody is looking at give theirs up.
    const leaving = new AbortController();
    const whenHidden = () => document.hidden && leaving.abort("hidden");
    const giveUp = () => {
      for (const request of [leaving, ...waiting]) request.abort();
    };
    let silence = setTimeout(giveUp, SILENCE_MS);
    document.addEventListener("visibilitychange", whenHidden);
    try {
      for await (const message of messages(leaving.signal)) {
        clearTimeout(silence);
        silence = setTimeout(giveUp, SILENCE_MS);
        if (message.startsWith("data: ")) version = message.slice("data: ".length);
        showConnection(message === ": busy" ? BUSY : "");
        // A heartbeat repeats the version, so that a page whose last look failed looks again.
        if (message !== ": busy") onVersion(version);
        whenHidden();
      }
    } catch (error) {
      if (leaving.signal.reason !== "hidden") {
        const lost = !error.kind;
        showConnection(error.status === 401 ? "" : lost ? LOST : error.message);
        onTrouble(error.status ? error : new Error(UNREACHABLE));
      }
    }
    clearTimeout(silence);
    document.removeEventListener("visibilitychange", whenHidden);
    await new Promise((resolve) => {
      const shown = () => resolve(document.removeEventListener("visibilitychange", shown));
      document.addEventListener("visibilitychange", shown);
      setTimeout(shown, RETRY_MS);
    });
  }
}
