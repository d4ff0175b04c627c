import type { z } from "zod";
import { setName } from "@/lib/reports/arms/sets";
import { armComparisonRequest } from "@/lib/reports/arms/shape";
import { TITLE_CHARS } from "@/lib/reports/inputs";
import { ServiceError } from "../error";
import { startReport } from "../report-store/lifecycle";
import { type Context, defineService } from "../service";
import { checkMembers, membersOf } from "./members";

export async function startArms(
  context: Context,
  request: z.output<typeof armComparisonRequest>,
  experimentId?: string,
) {
  const { sets, generated } = request;
  const [baseline, ...others] = sets.map(setName);
  if (new Set([baseline, ...others]).size < sets.length)
    throw new ServiceError("invalid", "Two sets are the same, or have the same name.");
  const size = checkMembers(sets, await membersOf(context, { ...request, experimentId }));
  const title =
    request.title || `${new Intl.ListFormat("en").format(others)} against ${baseline}`.slice(0, TITLE_CHARS);
  return startReport(context, { kind: "arm-comparison", title, generated, size, input: { sets, experimentId } });
}

export const startArmComparison = defineService({ role: "member", input: armComparisonRequest, run: startArms });
