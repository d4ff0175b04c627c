import { expect, test } from "vitest";
import { inspect } from "@/lib/library";
import { TEAMS } from "../teams";

const folders = TEAMS.filter(({ name }) => name.startsWith("a-")).map(({ path }) => path);

test.skipIf(folders.length === 0)(
  "a team's repository is one project, over eight folders and three remotes",
  async () => {
    const { groups } = await inspect(folders, { by: ["project"] });
    // One conversation was held in a folder outside the repository.
    expect(groups.rows.map(({ keys }) => keys.project)).toEqual(["git-sync", "tasks"]);
  },
);
