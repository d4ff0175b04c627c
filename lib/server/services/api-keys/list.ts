import { desc, eq } from "drizzle-orm";
import { members, users } from "@/db/schema/auth";
import { apiKeys } from "@/db/schema/team";
import { defineService } from "../service";
import { managedKeys } from "./rows";

export const listApiKeys = defineService({
  role: "viewer",
  async run(context) {
    const { id, name, uploadOnly, lastCharacters, createdAt, lastUsedAt } = apiKeys;
    return context.db
      .select({ id, name, uploadOnly, lastCharacters, createdAt, lastUsedAt, holder: users.name })
      .from(apiKeys)
      .innerJoin(members, eq(members.id, apiKeys.memberId))
      .innerJoin(users, eq(users.id, members.userId))
      .where(managedKeys(context))
      .orderBy(desc(createdAt));
  },
});
