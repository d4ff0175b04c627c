import { and, desc, eq, getTableColumns, gt, inArray, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { alerts } from "@/db/schema/alerts";
import { ALERT_KINDS } from "@/lib/reports/alerts";
import { inWorkspace } from "@/lib/server/address";
import { found } from "../error";
import { pageInput, pageWithin } from "../keyset";
import { own } from "../own";
import { byId, defineService } from "../service";

const PAGE_SIZE = 50;

/** One that nobody dismisses stops asking for attention by itself. */
const isNew = and(isNull(alerts.dismissedAt), gt(alerts.createdAt, sql`now() - interval '14 days'`));

const { workspaceId: _, dismissedAt, ...shown } = getTableColumns(alerts);

export const alertFilter = z.object({
  kind: z.enum(ALERT_KINDS).optional(),
  new: z
    .union([z.boolean(), z.stringbool()])
    .optional()
    .describe("Only those of the last 14 days that are not dismissed."),
});

export type Alert = Awaited<ReturnType<typeof listAlerts>>["rows"][number];

/** Newest first. */
export const listAlerts = defineService({
  role: "viewer",
  input: alertFilter.extend({ page: pageInput.optional() }),
  async run(context, { kind, page = 1, ...filter }) {
    const table = own(context, alerts);
    const which = and(kind && eq(alerts.kind, kind), filter.new ? isNew : undefined);
    const total = await table.count(which);
    const { offset, ...paging } = pageWithin(page, total, PAGE_SIZE);
    const rows = await table
      .select({ ...shown, isNew: sql<boolean>`${isNew}` }, which)
      .orderBy(desc(alerts.createdAt), desc(alerts.kind), alerts.id)
      .limit(PAGE_SIZE)
      .offset(offset);
    return {
      rows: rows.map((row) => ({ ...row, path: inWorkspace(context.workspaceId, row.path) })),
      total,
      ...paging,
    };
  },
});

export const countNewAlerts = defineService({
  role: "viewer",
  run: (context) => own(context, alerts).count(isNew),
});

/** For everyone in the workspace. It takes ids, so that one which came since the page was drawn stays new. */
export const dismissAlerts = defineService({
  role: "member",
  input: z.object({ ids: z.array(byId.shape.id).min(1).max(PAGE_SIZE) }),
  async run(context, { ids }) {
    found(await own(context, alerts).update(inArray(alerts.id, ids), { dismissedAt: new Date() }), "alert");
  },
});
