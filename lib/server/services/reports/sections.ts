import { z } from "zod";
import { KINDS } from "@/lib/reports/registry";
import { EXTRA_NAMES } from "@/lib/reports/share/extras";
import { withoutUnlisted } from "@/lib/reports/share/plan";
import { withChosenRates } from "@/lib/reports/share/rates";
import { snapshotSchema } from "@/lib/reports/share/snapshot";
import { hashToken } from "@/lib/server/auth/token";
import type { Exportable } from "@/lib/server/export/download";
import { ServiceError } from "../error";
import { loadState, reportKey } from "../report-store/rows";
import { type Context, defineService } from "../service";
import { HOSTS } from "./hosts";

const shownReport = reportKey.extend({ floorPercent: z.coerce.number().optional(), choice: z.string().optional() });

async function open(context: Context, asked: z.output<typeof shownReport>, verb: string) {
  const { kind } = await loadState(context, asked);
  const { get, rows, detail } = HOSTS[kind];
  const { noun, sections } = KINDS[kind];
  if (!sections || !get || !rows) throw new ServiceError("invalid", `This ${noun} cannot be ${verb}.`);
  const refuse = (): never => {
    throw new ServiceError("invalid", `Only a finished ${noun} with results can be ${verb}.`);
  };
  return { kind, sections, rows, detail, refuse, view: await get(context, asked) };
}

export const shareSource = shownReport.extend({ extras: z.array(z.enum(EXTRA_NAMES)).default([]) });

export const exportReport = defineService({
  role: "viewer",
  input: shareSource.extend({ format: z.string().optional() }),
  async run(context, asked): Promise<Exportable> {
    const { sections, rows, view, refuse } = await open(context, asked, "exported");
    const name = `${sections.fileName}-${asked.id.slice(0, 8)}`;
    const sheets = sections.export(withChosenRates(view, asked.extras), asked.extras) ?? refuse();
    if (asked.format === "plan" && !sheets.plan)
      throw new ServiceError("invalid", "This report has no plan. Choose another format.");
    return { ...sheets, name, rows: () => rows(context, view) };
  },
});

/** Exactly what a link would hold. `digest` lets the link be refused if its content has changed since. */
export const previewShare = defineService({
  role: "member",
  input: shareSource,
  async run(context, asked) {
    const { kind, sections, detail, view, refuse } = await open(context, asked, "shared");
    const offered = sections.extras;
    const extras = offered.filter((extra) => asked.extras.includes(extra));
    const frozen = sections.freeze(view, extras, await detail?.(context, view, extras)) ?? refuse();
    const snapshot = withoutUnlisted(snapshotSchema.parse(withChosenRates(frozen, extras)), extras);
    return { source: { ...asked, kind, extras }, offered, snapshot, digest: hashToken(JSON.stringify(snapshot)) };
  },
});
