import { z } from "zod";
import { joinRules } from "@/db/schema/team";
import { own } from "../own";
import { defineService } from "../service";

const domain = z.string().regex(z.regexes.domain, {
  error: ({ input }) => `“${input}” is not a domain. Write it as example.com.`,
});

const domains = z
  .string()
  .max(2_000)
  .transform((text) => [
    ...new Set(
      text
        .toLowerCase()
        .match(/[^\s,;]+/g)
        ?.map((one) => one.replace(/^@/, "")),
    ),
  ])
  .pipe(z.array(domain));

export const getJoinRule = defineService({
  role: "owner",
  async run(context) {
    const { domains = [], role = "viewer" } = (await own(context, joinRules).find()) ?? {};
    return { domains, role };
  },
});

/** With no domains, people join only by invitation. */
export const setJoinRule = defineService({
  role: "owner",
  input: z.object({ domains, role: z.enum(["viewer", "member"]) }),
  run: (context, rule) => own(context, joinRules).put(rule),
});
