import { eq } from "drizzle-orm";
import { members, users } from "@/db/schema/auth";
import { hasPassword } from "../accounts/credentials";
import { defineService } from "../service";

export const listMembers = defineService({
  role: "viewer",
  async run({ db, workspaceId }) {
    return db
      .select({ userId: users.id, name: users.name, email: users.email, role: members.role, hasPassword })
      .from(members)
      .innerJoin(users, eq(users.id, members.userId))
      .where(eq(members.workspaceId, workspaceId))
      .orderBy(members.createdAt);
  },
});
