import { patching } from "./patch";
import type { Prompt, Reply } from "./provider/types";

const TASK = /Read (\d+) files of (\w+)/;

export const fileText = (path: string) =>
  Array.from({ length: 120 }, (_, line) => `${path} holds value ${line * 7} here`).join("\n");

/**
 * Plays a model that is told "Read 8 files of NAME", for any number of names at once. Told to "recall", it then asks
 * for the first result that it lost. It writes summaries too.
 */
export function readingModel(): (prompt: Prompt) => Reply {
  const [made, patch] = [new Map<string, number>(), patching()];
  return (prompt) => {
    const text = prompt.blocks.map((block) => block.text).join("\n");
    const [, files = "0", name = ""] = TASK.exec(text) ?? [];
    if (prompt.toolNames.length === 0 || text.includes("Pause the work"))
      return { purpose: "writer", text: `So far the agent has read files of ${/(\w+)\/\d+ holds/.exec(text)?.[1]}.` };
    const step = (made.get(name) ?? 0) + 1;
    made.set(name, step);
    if (step <= Number(files))
      return patch(
        { purpose: "main", text: "Next.", calls: [{ name: "read", input: { path: `${name}/${step}` } }] },
        prompt,
      );
    const id = /Recall id: (\w+)/.exec(text)?.[1];
    if (step === Number(files) + 1 && text.includes(", then recall"))
      return { purpose: "main", calls: [{ name: "turnweigh_recall", input: { id } }] };
    return { purpose: "main", text: text.includes(`${name}/1 holds value 420`) ? "Done." : "Done, without the first." };
  };
}
