import { z } from "zod";
import { defineService } from "../service";
import { stepOfCall } from "./episode-step";
import { openTrace, urlInteger } from "./profile";

const fromOne = urlInteger(1).transform((number) => number && number - 1);

/** Steps and pages count from 1 in an address, and from 0 once parsed. Written blocks have negative ids. */
export const stepQuery = z.object({
  id: z.uuid(),
  thread: urlInteger(0),
  step: fromOne,
  open: fromOne,
  page: fromOne,
  block: urlInteger(Number.MIN_SAFE_INTEGER),
});

export const viewTraceStep = defineService({
  role: "viewer",
  input: stepQuery,
  async run(context, { id, ...focus }) {
    const { trace, ...stored } = await openTrace(context, id);
    const view = await context.threads.run("viewPackedStep", { ...focus, ...stored, scenario: {} });
    const isAgent = view.threads[view.thread]?.role === "main";
    return { trace, view, open: focus.open, ofRun: isAgent ? await stepOfCall(context, id, view.step) : null };
  },
});
