import { formatCount } from "@/lib/engine/format";
import { isNamed } from "@/lib/engine/replay/unlisted";
import { mean, sumOf } from "@/lib/engine/stats/basics";
import { listingsOf } from "@/lib/engine/trace/listings";
import { revised } from "@/lib/engine/trace/prompt-block";
import { sizeThread } from "@/lib/engine/trace/size";
import type { Kind } from "../kind";
import type { SettingOf } from "../setting";

/** What is kept of a trace, and of the old setting, is the tokens that the named entries took in a prompt. */
export const switchOff: Kind<SettingOf<"switch-off">, number, number> = {
  // What is listed differs from one project to the next.
  isHabit: true,
  read({ threads }, { setting }) {
    const names = new Set(setting.names);
    const listings = threads.filter(({ role }) => role === "main").flatMap((main) => listingsOf(sizeThread(main)));
    const entries = listings.flatMap(({ block, entries }) => entries.map((entry) => ({ ...entry, block })));
    // A list is sent again after a compaction.
    const named = new Map(entries.filter((entry) => isNamed(entry, names)).map((e) => [`${e.kind} ${e.name}`, e]));
    const tokens = sumOf([...named.values()], ({ share, block }) => share * block.tokens);
    return { sign: named.size > 0 ? "old" : entries.length > 0 ? "new" : null, seen: tokens };
  },
  oldOf: (earlier) => Math.round(mean(earlier) ?? 0),
  describe: (tokens) => `Listed in every prompt, at about ${formatCount(tokens)} tokens`,
  undo: (tokens) => [
    {
      thread(thread) {
        const [first, ...rest] = thread.calls;
        const list = first?.added.at(-1);
        if (thread.role !== "main" || !first || !list) return null;
        const added = first.added.with(-1, revised(list, { tokens: list.tokens + tokens }));
        return { thread: { ...thread, calls: [{ ...first, added }, ...rest] } };
      },
    },
  ],
};
