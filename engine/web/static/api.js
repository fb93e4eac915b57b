// Talking to the server, as whichever seat the link gave.

const RETRY_MS = 1500;
const UNREACHABLE = "The server cannot be reached. Is `fightlog serve` still running?";

/** The token leaves the address bar at once, so that a shared screen or a copied address gives no seat away. */
function takeToken() {
  const given = location.hash.slice(1);
  try {
    if (given) sessionStorage.setItem("token", given);
    history.replaceState(null, "", location.pathname);
    return sessionStorage.getItem("token") ?? "";
  } catch {
    return given;
  }
}

const token = takeToken();
const headers = { authorization: `Bearer ${token}` };
addEventListener("hashchange", () => location.reload());

export const hasToken = token !== "";

async function send(path, options) {
  let response;
  try {
    response = await fetch(`api/${path}`, { headers, cache: "no-store", ...options });
  } catch {
    throw new Error(UNREACHABLE);
  }
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({ message: response.statusText }));
  throw Object.assign(new Error(failure.message), failure, { status: response.status });
}

const post = async (path, body) => (await send(path, { method: "POST", body })).json();

export const call = (name, fields = {}) => post(name, JSON.stringify(fields));
export const upload = (file, fields) =>
  post(`upload?${new URLSearchParams({ ...fields, file: file.name })}`, file);

/** Server-sent events, through `fetch` because `EventSource` could only carry the token in its address. */
export async function listen(onVersion, onTrouble) {
  for (;;) {
    // A browser allows six connections to a server, so tabs that nobody is looking at give theirs up.
    const leaving = new AbortController();
    const whenHidden = () => document.hidden && leaving.abort();
    document.addEventListener("visibilitychange", whenHidden);
    try {
      const response = await send("events", { signal: leaving.signal });
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        onVersion(read.value.trim().split("data: ").at(-1));
        whenHidden();
      }
    } catch (error) {
      if (!leaving.signal.aborted) onTrouble(error.status ? error : new Error(UNREACHABLE));
    }
    document.removeEventListener("visibilitychange", whenHidden);
    await new Promise((resolve) => {
      const shown = () => resolve(document.removeEventListener("visibilitychange", shown));
      document.addEventListener("visibilitychange", shown);
      setTimeout(shown, RETRY_MS);
    });
  }
}
