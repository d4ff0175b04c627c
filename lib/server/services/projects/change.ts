import { z } from "zod";
import { projects } from "@/db/schema/projects";
import { found } from "../error";
import { mergeInput, unmerged } from "../merged";
import { own } from "../own";
import { inTurn } from "../prices/change";
import { byId, defineService } from "../service";
import { joinProjects } from "./assign";

export const renameProject = defineService({
  role: "member",
  input: byId.extend({ name: z.string().trim().min(1, "Name the project.").max(200) }),
  async run(context, { id, name }) {
    found(await unmerged(context, projects, id), "project");
    await own(context, projects).update(id, { name, isNamed: true });
  },
});

/** Later logs from the folders and remotes of either go to the one that stays. */
export const mergeProjects = defineService({
  role: "member",
  input: mergeInput,
  run: (context, { id, intoId }) =>
    inTurn(context, async (turn) => {
      await joinProjects(turn, id, intoId);
      await own(turn, projects).update(intoId, { isNamed: true });
    }),
});
