const SHORT_CHARS = 2 ** 17;

function workspace(chars: number) {
  const units = new Uint16Array(chars + 1);
  return { units, bytes: Buffer.from(units.buffer) };
}

const SHORT = workspace(SHORT_CHARS);

/**
 * A text's UTF-16 code units with a zero after them, which hold until the next call. V8 has many kinds of string, and
 * a loop that meets them all reads an array several times faster than it calls `charCodeAt`.
 */
export function unitsOf(text: string): Uint16Array {
  const { units, bytes } = text.length <= SHORT_CHARS ? SHORT : workspace(text.length);
  bytes.write(text, "utf16le");
  units[text.length] = 0;
  return units;
}
