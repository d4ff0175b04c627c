// The build puts this module's result in its place, which loads in a tenth of the time.
import tokens from "gpt-tokenizer/bpeRanks/o200k_base";

function pack(): string {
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

/** In base64 and by rank, each token's length and then its bytes. */
export default pack();
