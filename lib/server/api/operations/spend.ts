import { dayQuery, explainDay } from "@/lib/server/services/spend/explain";
import { getSpend } from "@/lib/server/services/spend/get";
import { spendQuery } from "@/lib/server/services/spend/types";
import { downloadSpend } from "@/lib/server/web/download-spend";
import { operation } from "../operation";
import { spendBody, spendDayBody } from "../schemas/spend";

export const spend = {
  get: operation({
    method: "get",
    path: "/spend",
    summary: "Get a period's spend by day and by owner, with this month's run rate",
    query: spendQuery,
    response: spendBody,
    run: (context, { query }) => getSpend(context, query),
  }),
  day: operation({
    method: "get",
    path: "/spend/day",
    summary: "Get the traces and calls that cost most on one day",
    query: dayQuery,
    response: spendDayBody,
    run: (context, { query }) => explainDay(context, query),
  }),
  export: operation({
    method: "get",
    path: "/spend/export",
    summary: "Download a period's spend as CSV, with every row",
    query: spendQuery,
    fileTypes: ["text/csv"],
    run: (context, { query }) => downloadSpend(context, query),
  }),
};
