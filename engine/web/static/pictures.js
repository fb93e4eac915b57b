// Pictures, by their hash: from the server at the table, and from the file itself in a replay.

const asked = new Map();
const arrived = new Map();
let fetchPicture;

/** `source(sha256)` gives an address that an image can show, or a promise of one. */
export function picturesFrom(source) {
  fetchPicture = source;
}

/** Calls `show` with the picture's address: at once if it is here, and never if it cannot be had. */
export function withPicture(sha256, show) {
  if (arrived.has(sha256)) return show(arrived.get(sha256));
  if (!asked.has(sha256)) asked.set(sha256, Promise.resolve(fetchPicture(sha256)));
  asked.get(sha256).then(
    (address) => {
      if (!address) return;
      arrived.set(sha256, address);
      show(address);
    },
    () => asked.delete(sha256),
  );
}
