import { z } from "zod";
import { storableText } from "@/db/columns";
import { people } from "@/db/schema/people";
import { traces } from "@/db/schema/traces";
import { found } from "../error";
import { own } from "../own";
import { holdPeople } from "../people/identify";
import { atomically, defineService } from "../service";
import { isPerson } from "./filter";
import { selected, traceSelection } from "./select";

/** Makes traces count as a person's spend, whatever later copies say. With null, each goes back to its sender. */
export const giveTraces = defineService({
  role: "member",
  input: z.object({ selection: traceSelection, personId: z.string().transform(storableText).nullable() }),
  run: (context, { selection, personId }) =>
    atomically(context, async (tx) => {
      await holdPeople(tx);
      const person = personId === null ? null : await own(tx, people).load(isPerson(people.id, personId), "person");
      found(await own(tx, traces).update(selected(tx, selection), { givenPersonId: person?.id ?? null }), "trace");
    }),
});
