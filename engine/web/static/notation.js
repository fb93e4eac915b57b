// Just enough of the notation to put what was typed into a line. The server does all the reading.

export function quote(text) {
  if (/^[\p{L}\p{N}][\p{L}\p{N}_'-]*$/u.test(text)) return text;
  return `"${text.replace(/(\\*)(["“”„‟])/g, "$1$1\\$2").replace(/\\+$/, "$&$&")}"`;
}

/** The words, then `key=value` for each option that has a value, or the bare key for one that is true. */
export function line(words, options = {}) {
  const given = Object.entries(options).filter(([, value]) => value);
  const written = given.map(([key, value]) =>
    value === true ? key : `${key}=${Array.isArray(value) ? value : quote(value)}`,
  );
  return [words, ...written].join(" ");
}
