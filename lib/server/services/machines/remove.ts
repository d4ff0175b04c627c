import { machines } from "@/db/schema/machines";
import { found } from "../error";
import { own } from "../own";
import { byId, defineService } from "../service";

/** Its traces stay, and it is listed again if it syncs again. */
export const removeMachine = defineService({
  role: "member",
  input: byId,
  run: async (context, { id }) => void found(await own(context, machines).delete(id), "machine"),
});
