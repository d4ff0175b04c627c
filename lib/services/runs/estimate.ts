import { playersOf } from "@/lib/runs/cast";
import { ASSUMED } from "@/lib/runs/estimate";
import { defineService } from "../service";
import { requiredCaps } from "./caps";
import { resolveRequest, runRequest } from "./request";
import { orRefuse } from "./rows";

export type Quote = Awaited<ReturnType<typeof quoteRun>>;

/** What a run would take, which caps it needs, and who would see its text. It calls no model. */
export const quoteRun = defineService({
  role: "member",
  input: runRequest,
  async run(context, request) {
    const { cast, ...planned } = await resolveRequest(context, request);
    const estimate = orRefuse(await context.threads.run("estimatePlan", planned));
    const recipients = playersOf(cast).flatMap(({ connection }) =>
      connection ? `${connection.name} (${connection.host})` : [],
    );
    return { ...estimate, assumed: ASSUMED, caps: requiredCaps(planned), recipients: [...new Set(recipients)] };
  },
});
