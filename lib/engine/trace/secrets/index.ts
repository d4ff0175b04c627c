import { countBlocks } from "../tokens";
import type { Trace } from "../types";
import { maskText } from "./text";
import { MASK } from "./values";

export { maskRecords } from "./text";
export { MASK };

export const countMasks = (text: string) => text.split(MASK).length - 1;

/** Masks API keys, tokens, passwords and private keys. JSON text stays valid JSON. */
export function maskSecrets(text: string): { text: string; count: number } {
  const masked = maskText(text);
  return { text: masked, count: masked === text ? 0 : Math.max(countMasks(masked) - countMasks(text), 0) };
}

const flat = (text: string) => text.replace(/\s+/g, " ").trim();

/** A title that is cut from a request has lost the line breaks and quotes that a secret is known by. */
function titleOf({ title, threads }: Trace): string | null {
  if (title === null) return null;
  const request = threads[0]?.blocks.find(({ kind, injected }) => kind === "user" && !injected)?.text ?? "";
  const shown = title.replace(/…$/, "");
  const [plain, masked] = [flat(request), flat(maskText(request))];
  if (!plain.startsWith(shown) || masked.startsWith(shown)) return title;
  return plain === shown
    ? masked
    : `${masked
        .slice(0, shown.length + 1)
        .replace(/ ?[!-~]*$/, "")
        .toWellFormed()}…`;
}

/** Masks every string of a trace in place, after fixing its token counts. Returns the number of secrets. */
export function maskTrace(trace: Trace): number {
  countBlocks(trace);
  trace.title = titleOf(trace);
  let count = 0;
  const mask = (text: string) => {
    const masked = maskSecrets(text);
    count += masked.count;
    return masked.text;
  };
  for (const thread of trace.threads) {
    thread.name = mask(thread.name);
    for (const block of thread.blocks) {
      block.text = mask(block.text);
      block.tool &&= mask(block.tool);
    }
  }
  for (const call of [...trace.threads.flatMap((thread) => thread.calls), ...trace.nestedCalls]) {
    call.id &&= mask(call.id);
    call.model &&= mask(call.model);
  }
  trace.name = mask(trace.name);
  for (const key of ["sessionId", "partOf", "project", "branch", "taskId"] as const) trace[key] &&= mask(trace[key]);
  for (const key of ["repository", "subscription"] as const) trace[key] &&= mask(trace[key]);
  trace.tags = JSON.parse(mask(JSON.stringify(trace.tags)));
  trace.warnings = trace.warnings.map(mask);
  if (trace.title === null) return count;
  const title = maskSecrets(trace.title);
  trace.title = title.text;
  // A title nearly always repeats a request, whose secrets are already counted.
  return Math.max(count, title.count);
}
