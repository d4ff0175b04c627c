import { scanValue, skipBlank } from "@/lib/engine/importers/json/scan";
import { LIMITS } from "@/lib/server/limits";
import { ServiceError } from "./error";

/** For JSON that will be parsed on the thread that serves pages, whose stack it could exhaust. */
export function refuseDeep(json: Uint8Array): void {
  if (scanValue(json, skipBlank(json, 0), json.length, LIMITS.jsonDepth).ending === "too-deep")
    throw new ServiceError("invalid", "The body is nested too deeply (TURNWEIGH_MAX_JSON_DEPTH).");
}
