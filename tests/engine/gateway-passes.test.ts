import { expect, test } from "vitest";
import { findCompactions } from "@/lib/gateway/compactions";

const [tools, task] = [
  { kind: "tools", text: "[]" },
  { kind: "user", text: "Read." },
];
const work = [
  { kind: "tool-call", text: "{}" },
  { kind: "tool-result", text: "Text." },
];
const said = (word: string) => ({ kind: "text", text: Array.from({ length: 60 }, (_, at) => word + at).join(" ") });

test.each([
  ["improves", "final"],
  ["repeats", "draft"],
])("a second call that %s a summary is part of the compaction", (_, word) => {
  const calls = [
    { prompt: [tools, task], reply: [work[0]] },
    { prompt: [task, ...work, { kind: "user", text: "Summarise." }], reply: [said("draft")] },
    { prompt: [task, ...work, said("draft"), { kind: "user", text: "Check it." }], reply: [said(word)] },
    { prompt: [tools, { ...said(word), kind: "user" }], reply: [work[0]] },
  ].map((call) => ({ ...call, thread: 0 }));
  expect(findCompactions(calls)).toMatchObject([{ before: 0, writers: [1, 2], after: 3 }]);
});
