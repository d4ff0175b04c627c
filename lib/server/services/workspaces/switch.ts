import { z } from "zod";
import { defineService } from "../service";
import { enterWorkspace } from "./rows";

/** Has addresses that name no workspace open this one. Open tabs keep theirs. */
export const switchWorkspace = defineService({
  role: "viewer",
  input: z.object({ sessionId: z.string() }),
  run: ({ db, workspaceId, actor: { userId } }, { sessionId }) =>
    enterWorkspace(db, { id: sessionId, userId }, workspaceId),
});
