import { eq } from "drizzle-orm";
import { z } from "zod";
import { users } from "@/db/schema/auth";
import { found, ServiceError } from "../error";
import { defineService } from "../service";
import { checkPassword, newPassword, replacePassword } from "./credentials";

export const changePassword = defineService({
  role: "viewer",
  input: z.object({ current: z.string().max(128), password: newPassword, sessionId: z.string() }),
  async run({ db, actor }, { current, password, sessionId }) {
    const { email } = found(await db.select().from(users).where(eq(users.id, actor.userId)), "account");
    if (!(await checkPassword(db, email, current, { sessionId })))
      throw new ServiceError("invalid", "The current password is wrong.");
    await replacePassword(db, actor.userId, password, sessionId);
  },
});
