import { z } from "zod";
import { STEP_SORTS } from "@/lib/engine/replay/profile/steps";
import { pageInput, pageWithin } from "../keyset";
import { defineService } from "../service";
import { openTrace } from "./profile";

const PAGE_SIZE = 50;

/** One page of a trace's steps. It is asked for by an address, so a value that makes no sense falls back to its default. */
export const listTraceSteps = defineService({
  role: "viewer",
  input: z.object({
    id: z.uuid(),
    sort: z.enum(STEP_SORTS).default("cost").catch("cost"),
    order: z.enum(["asc", "desc"]).default("desc").catch("desc"),
    page: pageInput.default(1),
  }),
  async run(context, { id, ...query }) {
    const { trace, ...stored } = await openTrace(context, id);
    const list = await context.threads.run("listPackedSteps", { ...stored, ...query, size: PAGE_SIZE });
    const { page, pages } = pageWithin(query.page, list.total, PAGE_SIZE);
    return { trace, list, pages, query: { ...query, page } };
  },
});
