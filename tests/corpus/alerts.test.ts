import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { daysOf } from "@/lib/engine/calendar";
import { createBudget } from "@/lib/server/services/budgets/change";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { held, raisedAt } from "../services/alerting";
import { setUpWorkspaces } from "../services/harness";
import { TEAMS } from "../teams";

// Team a has two conversations of about $90, and the next costs $49. Its May and b's February overran, and no other month.
const CASES = [
  {
    team: "a",
    monthlyUsd: 200,
    from: "2026-04-11",
    to: "2026-07-10",
    later: "2026-08-10",
    expected: ["05-04 runaway", "05-07 forecast", "05-09 runaway", "05-09 threshold"],
  },
  {
    team: "b",
    monthlyUsd: 400,
    from: "2026-01-05",
    to: "2026-03-05",
    later: "2026-03-10",
    expected: ["02-07 forecast", "02-11 threshold", "02-15 threshold"],
  },
];

describe.runIf(process.env.CORPUS_ALL && TEAMS.length > 0)("the default alerts", () => {
  const newWorkspace = setUpWorkspaces();

  test.each(CASES)(
    "on team $team's logs",
    { timeout: 500_000 },
    async ({ team, monthlyUsd, later, expected, ...period }) => {
      const context = held(await newWorkspace());
      await createBudget(context, { monthlyUsd });
      for (const folder of TEAMS.filter(({ name }) => name.startsWith(team))) {
        for (const name of readdirSync(folder.path))
          await uploadFile(context, { name, bytes: readFileSync(path.join(folder.path, name)) });
      }
      expect(await raisedAt(context, later), "a first sync of old logs").toEqual([]);

      const raised = [];
      for (const day of daysOf(period))
        for (const { kind } of await raisedAt(context, `${day}T23:59Z`)) raised.push(`${day.slice(5)} ${kind}`);
      expect(raised.sort()).toEqual(expected);
    },
  );
});
