import type { z } from "zod";
import type { ReportHeader, ReportKind } from "@/lib/reports/header";
import { published } from "@/lib/reports/header";
import { KINDS } from "@/lib/reports/registry";
import { pageOf, pageQuery } from "@/lib/reports/schemas/common";
import { download, EXPORT_TYPES, exportQuery } from "@/lib/server/export/download";
import { cancelReport } from "@/lib/server/services/reports/cancel";
import { deleteReport } from "@/lib/server/services/reports/delete";
import { listReports } from "@/lib/server/services/reports/list";
import { refreshReport } from "@/lib/server/services/reports/refresh";
import { exportReport } from "@/lib/server/services/reports/sections";
import type { Context } from "@/lib/server/services/service";
import { operation, toPage } from "../operation";

const REFRESHES = "Work it out again from today's traces, outcomes and prices";

interface Published<Body extends z.ZodType, Summary extends z.ZodType> {
  /** Below /api/v1. */
  path: string;
  body: Body;
  summary: Summary;
  /** Its figures depend on a floor on retention. */
  hasFloor?: boolean;
  /** It can hold a plan, of which one choice is given. */
  hasPlan?: boolean;
  get(context: Context, asked: { id: string; floorPercent?: number; choice?: string }): Promise<NoInfer<z.input<Body>>>;
  /** By default a report is listed with its state alone. */
  summarize?(context: Context, header: ReportHeader): Promise<NoInfer<z.input<Summary>>>;
}

/** The operations that a kind of report has by its definition, and `start`, which makes one that begins a report. */
export function reportOperations<Body extends z.ZodType, Summary extends z.ZodType>(
  kind: ReportKind,
  { path, hasFloor, hasPlan, get, summarize, ...schemas }: Published<Body, Summary>,
) {
  const { label, noun, deletes, lifecycle, job, sections } = KINDS[kind];
  const [response, summary]: [z.ZodType, z.ZodType] = [schemas.body, schemas.summary];
  const one = `${path}/{id}`;
  const narrowed = <Query extends z.ZodObject>(query: Query) =>
    query.omit({ ...(!hasFloor && { floor: true }), ...(!hasPlan && { choice: true }) }) as Query;
  const change = (verb: string, said: string, service: typeof cancelReport) =>
    operation({
      ...{ method: "post", path: `${one}/${verb}`, summary: said, response },
      run: (context, { id }) => service(context, { id, kind }).then(() => get(context, { id })),
    });
  const start = <Request extends z.ZodType>(
    described: { summary: string; body: Request; path?: string },
    service: (context: Context, body: z.output<Request>) => Promise<{ id: string }>,
  ) =>
    operation({
      ...{ method: "post", path, status: 201, response, ...described },
      run: async (context, { body }) => get(context, await service(context, body)),
    });
  const exporting = operation({
    ...{ method: "get", path: `${one}/export`, summary: `Download a finished ${noun}`, fileTypes: EXPORT_TYPES },
    query: narrowed(exportQuery),
    run: async (context, { id, query }) =>
      download(
        await exportReport(context, { ...query, id, kind, floorPercent: query.floor, extras: query.with }),
        query.format,
      ),
  });
  const common = {
    list: operation({
      ...{ method: "get", path, summary: `List the reports of this kind (${label}), newest first` },
      query: pageQuery,
      response: pageOf(summary),
      async run(context, { query }) {
        const { rows, pages } = await listReports(context, { ...query, kind });
        const summaries = rows.map((row) => summarize?.(context, row) ?? published(row));
        return toPage(query.page, { pages, rows: await Promise.all(summaries) });
      },
    }),
    get: operation({
      ...{ method: "get", path: one, response },
      summary: `Get the ${noun}'s progress, and its figures once it has them`,
      query: narrowed(exportQuery.omit({ format: true, with: true })),
      run: (context, { id, query }) => get(context, { id, floorPercent: query.floor, choice: query.choice }),
    }),
    ...(sections && { export: exporting }),
    ...(job && { cancel: change("cancel", `Cancel the ${noun}. One that has ended stays as it is`, cancelReport) }),
    ...(lifecycle === "refreshable" && { refresh: change("refresh", REFRESHES, refreshReport) }),
    delete: operation({
      ...{ method: "delete", path: one, summary: `Delete the ${noun}. ${deletes.slice(0, -1)}` },
      run: (context, { id }) => deleteReport(context, { id, kind }),
    }),
  };
  return { common, start };
}
