import { gzipSync } from "node:zlib";
import { masksSecrets } from "@/lib/settings";
import type { Draft } from "@/lib/trace/builder";
import { maskSecrets, maskTrace } from "@/lib/trace/secrets";
import { countBlocks, textTokens } from "@/lib/trace/tokens";
import type { Trace } from "@/lib/trace/types";

const MASKS = masksSecrets(process.env);
const SLICE_BYTES = 8e6;
const CLOSING_BRACE = 0x7d;

/** Makes a trace ready to store, with its token counts fixed. Returns the number of secrets that it masked. */
export function maskForStorage(trace: Trace): number {
  if (MASKS) return maskTrace(trace);
  countBlocks(trace);
  return 0;
}

/** Masks and gzips a file in slices, since it may not fit in a string. Each ends at a brace, which no secret holds. */
export function packFile(bytes: Uint8Array): Uint8Array {
  const packed: Uint8Array[] = [];
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(CLOSING_BRACE, start + SLICE_BYTES) + 1 || bytes.length;
    const slice = bytes.subarray(start, end);
    packed.push(gzipSync(MASKS ? maskSecrets(new TextDecoder().decode(slice)).text : slice));
  }
  return Buffer.concat(packed);
}

/** Counts blocks as they are, then masks them. */
export function maskDrafts(drafts: Draft[]): { draft: Draft & { tokens: number }; secrets: number }[] {
  return drafts.map((draft) => {
    const { text, count } = MASKS ? maskSecrets(draft.text) : { text: draft.text, count: 0 };
    return { draft: { ...draft, text, tokens: draft.tokens ?? textTokens(draft.text) }, secrets: count };
  });
}
