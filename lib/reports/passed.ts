import { deserialize, serialize } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import type { PlanTrace } from "@/lib/engine/plan/candidates";
import type { TraceStacks } from "@/lib/engine/plan/survey";

/** A result as a few bytes, which the calling thread can keep and hand on without reading. */
export type Sealed<Value> = Uint8Array & { holds?: Value };

export const seal = <Value>(value: Value): Sealed<Value> => new Uint8Array(gzipSync(serialize(value)));

export const unseal = <Value>(sealed: Sealed<Value>): Value => deserialize(gunzipSync(sealed));

/** What a plan's passes kept of a trace. */
export interface PassedTrace<Survey = PlanTrace["survey"]> extends Pick<PlanTrace, "id" | "name" | "weight"> {
  survey: Sealed<Survey>;
  stacks?: Sealed<TraceStacks>;
}

export function parsePassed<Survey>({ survey, stacks, ...trace }: PassedTrace<Survey>): PlanTrace<Survey> {
  return { ...trace, survey: unseal(survey), stacks: stacks && unseal(stacks) };
}
