import { z } from "zod";
import { pageOf, pageQuery } from "@/lib/reports/schemas/common";
import { originInput } from "@/lib/server/services/people/identify";
import { parseInput } from "@/lib/server/services/service";
import { spendFilter } from "@/lib/server/services/spend/types";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { getTrace } from "@/lib/server/services/traces/get";
import { listTraces } from "@/lib/server/services/traces/list";
import { tagList, tagTraces } from "@/lib/server/services/traces/tag";
import { downloadTrace, TRACE_FILE_TYPE } from "@/lib/server/web/download-trace";
import { receiveUpload } from "@/lib/server/web/receive-upload";
import { operation, toPage } from "../operation";
import { toTraceBody, traceBody, uploadBody } from "../schemas/trace";

export const traces = {
  list: operation({
    method: "get",
    path: "/traces",
    summary: "List traces, newest first",
    query: pageQuery.extend({
      q: z.string().optional().describe("Words that must all be in its title, name, project, models or tags."),
      format: z.string().optional(),
      tag: z.string().optional().describe("As key=value."),
      ...spendFilter.pick({ person: true, team: true, project: true }).shape,
      order: z.enum(["asc", "desc"]).default("desc").describe("With asc, new uploads do not move earlier pages."),
    }),
    response: pageOf(traceBody),
    async run(context, { query }) {
      const { rows, pages } = await listTraces(context, query);
      return toPage(query.page, { rows: rows.map(toTraceBody), pages });
    },
  }),
  upload: operation({
    method: "post",
    path: "/traces",
    summary: "Upload a log or an archive. Each file in it has its own status",
    query: z.object({
      name: z.string().min(1).max(1_000).default("upload").describe("The file's name."),
      tag: z.string().optional().describe("A tag for its traces, as key=value. It may be repeated."),
      ...originInput.shape,
    }),
    takesFile: true,
    forUploads: true,
    response: uploadBody,
    async run(context, { query, request }) {
      const add = parseInput(tagList, new URL(request.url).searchParams.getAll("tag"));
      const files = await receiveUpload(context, request, query.name, query);
      const ids = files.flatMap((file) => ("traces" in file ? file.traces.map(({ id }) => id) : []));
      if (add.length > 0 && ids.length > 0) await tagTraces(context, { selection: { ids }, add });
      return { files };
    },
  }),
  get: operation({
    method: "get",
    path: "/traces/{id}",
    summary: "Get a trace's recorded figures",
    response: traceBody,
    run: async (context, { id }) => toTraceBody(await getTrace(context, { id })),
  }),
  export: operation({
    method: "get",
    path: "/traces/{id}/export",
    summary: "Download a trace in Turnweigh's own format",
    fileTypes: [TRACE_FILE_TYPE],
    run: (context, { id }) => downloadTrace(context, id),
  }),
  delete: operation({
    method: "delete",
    path: "/traces/{id}",
    summary: "Delete a trace",
    run: (context, { id }) => deleteTraces(context, { ids: [id] }),
  }),
};
