import { type Kind, ownCalls, signOfMost } from "../kind";
import type { SettingOf } from "../setting";

export const effort: Kind<SettingOf<"effort">, string[], string[]> = {
  isHabit: true,
  read({ threads }, { setting }) {
    const efforts = ownCalls(threads.filter(({ role }) => role === "main")).flatMap((call) => call.effort ?? []);
    const others = efforts.filter((level) => level !== setting.effort);
    return { sign: signOfMost(efforts.length - others.length, others.length), seen: [...new Set(others)] };
  },
  oldOf: (earlier) => [...new Set(earlier.flat())],
  describe: (levels) => `An effort of ${levels.join(" or ")}`,
};

export const other: Kind<SettingOf<"other">, null, null> = {
  read({ tags }, { setting: { tag } }) {
    const isMarked = Object.entries(tags).some(([key, value]) => `${key}=${value}` === tag);
    return { sign: tag === undefined ? null : isMarked ? "new" : "old", seen: null };
  },
  oldOf: () => null,
  describe: () => "Traces without the tag",
};
