// The commands' bundles hold the result in place of this module, since the list of tokens is slow to load.
import tokens from "gpt-tokenizer/bpeRanks/o200k_base";

/** In base64 and by rank, each token's length and then its bytes. */
export function packedVocabulary(): string {
  const bytes = Buffer.alloc(2 ** 21);
  let end = 0;
  for (const token of tokens) {
    if (typeof token !== "string") bytes.set(token, end + 1);
    const length = typeof token === "string" ? bytes.write(token, end + 1) : token.length;
    bytes[end] = length;
    end += 1 + length;
  }
  return bytes.toString("base64", 0, end);
}
