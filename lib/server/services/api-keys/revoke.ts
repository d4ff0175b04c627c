import { and, eq } from "drizzle-orm";
import { apiKeys } from "@/db/schema/team";
import { found } from "../error";
import { byId, defineService } from "../service";
import { knownKeys } from "./known";
import { managedKeys } from "./rows";

export const revokeApiKey = defineService({
  role: "viewer",
  input: byId,
  async run(context, { id }) {
    const isKey = and(eq(apiKeys.id, id), managedKeys(context));
    const revoked = await context.db.delete(apiKeys).where(isKey).returning({ hash: apiKeys.tokenHash });
    knownKeys.delete(found(revoked, "key").hash);
    return { id };
  },
});
