import { expect, test } from "vitest";
import { estimateOutput } from "@/lib/engine/trace/output-estimate";
import { importListed, listFiles } from "@/lib/library/reading/files";
import { TEAMS } from "../teams";

const team = TEAMS.find(({ name }) => name === "b-claude-code");

test.skipIf(!team)("the estimate of output is within 6% on the replies of older logs that have a final count", () => {
  let [replies, billed, estimated] = [0, 0, 0];
  for (const file of listFiles([team.path])) {
    for (const { blocks, calls } of [...importListed(file)].flatMap(({ traces = [] }) =>
      traces.flatMap(({ threads }) => threads),
    )) {
      for (const { model, usage, wrote } of calls.filter(({ usage }) => usage && !usage.outputPartial)) {
        replies += 1;
        billed += usage.output;
        estimated += estimateOutput(
          model,
          wrote.map((id) => blocks[id]),
        );
      }
    }
  }
  expect(replies).toBeGreaterThan(300);
  expect(Math.abs(estimated / billed - 1)).toBeLessThan(0.06);
});
