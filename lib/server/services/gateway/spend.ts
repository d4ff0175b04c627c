import { randomUUID } from "node:crypto";
import type { Settle } from "@/lib/engine/models/cap";
import { ModelError } from "@/lib/engine/models/types";
import { worstCost } from "@/lib/gateway/worst";
import { ServiceError } from "../error";
import { storedCap } from "../written/allowance";
import type { Attempt, Call } from "./call";
import { promptly } from "./patience";

/** Sets the attempt's worst cost aside, after waiting for calls under way if they leave it no room. */
export async function holdFor(call: Call, { json, sent }: Attempt): Promise<Settle> {
  const { context, experiment, history, prices, flags, signal } = call;
  const hold = storedCap(context, experiment.id, experiment.agent.connection);
  const worst = worstCost(history, json, sent, prices);
  for (;;) {
    signal.throwIfAborted();
    const holding = hold(randomUUID(), worst);
    const settle = await promptly(holding).catch((error) => {
      // A hold that comes too late would be renewed for ever.
      holding.then((late) => late?.("nothing")).catch(() => {});
      if (!(error instanceof ModelError)) throw error;
      flags.push(error.scope === "cap" ? { kind: "over-cap" } : { kind: "provider-failed", detail: error.message });
      throw new ServiceError(error.scope === "cap" ? "over-cap" : "forbidden", error.message);
    });
    if (settle) return settle;
  }
}
