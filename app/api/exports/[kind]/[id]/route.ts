import { z } from "zod";
import { exportArmComparison } from "@/lib/export/arm-comparison";
import { exportComparison } from "@/lib/export/comparison";
import { download, exportQuery } from "@/lib/export/download";
import { exportReview } from "@/lib/export/review";
import { exportRun } from "@/lib/export/run";
import { parseInput } from "@/lib/services/service";
import { SHARE_KINDS } from "@/lib/share/extras";
import { route } from "@/lib/web/route";

const EXPORTERS = {
  comparison: exportComparison,
  run: exportRun,
  review: exportReview,
  "arm-comparison": exportArmComparison,
};

const input = exportQuery.extend({ kind: z.enum(SHARE_KINDS), id: z.string() });

export const GET = route(async (context, request, params: object) => {
  const { kind, id, format, floor } = parseInput(input, {
    ...Object.fromEntries(request.nextUrl.searchParams),
    ...params,
  });
  return download(await EXPORTERS[kind](context, id, floor), format);
});
