import { download, exportQuery } from "@/lib/server/export/download";
import { reportKey } from "@/lib/server/services/report-store/rows";
import { exportReport } from "@/lib/server/services/reports/sections";
import { parseInput } from "@/lib/server/services/service";
import { route } from "@/lib/server/web/route";

export const GET = route(async (context, request, params: object) => {
  const {
    format,
    floor,
    choice,
    with: extras,
  } = parseInput(exportQuery, Object.fromEntries(request.nextUrl.searchParams));
  return download(
    await exportReport(context, { ...parseInput(reportKey, params), floorPercent: floor, choice, format, extras }),
    format,
  );
});
