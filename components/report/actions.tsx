import { Pencil, RefreshCw, Share2, Trash2 } from "lucide-react";
import { recomputeReport, removeReport } from "@/app/(app)/reports/actions";
import { Can } from "@/components/shell/can";
import { ActionButton } from "@/components/ui/action-button";
import { ButtonLink, IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { isActive, type ReportHeader } from "@/lib/reports/header";
import { KINDS } from "@/lib/reports/registry";
import { EXPORT_EXTRAS } from "@/lib/reports/share/extras";
import { ExportMenu } from "./export-menu";
import type { ReportView } from "./screen";

const PLAN = { format: "plan", label: "Plan CSV", hint: "A row for each item of the plan" };

const FORMATS = [
  { format: "csv", label: "Summary CSV", hint: "The figures of this page, unrounded" },
  { format: "steps", label: "Per-step CSV", hint: "A row for each step" },
  { format: "json", label: "JSON", hint: "The whole report" },
  { format: "markdown", label: "Markdown", hint: "A summary for a pull request" },
];

/** A viewer may export, and may neither publish nor change anything. */
export function Actions({ report, view }: { report: ReportHeader; view: ReportView }) {
  const { id, kind, noun, status, lifecycle, computedAt, deletes } = report;
  const { offers = { share: computedAt !== null, export: computedAt !== null }, floor, choice, again, detailed } = view;
  const chosen = choice ? `&choice=${choice}` : floor === undefined ? "" : `&floor=${Math.round(floor * 100)}`;
  const files = [...FORMATS, ...(view.exportsPlan ? [PLAN] : [])].map(({ format, ...item }) => ({
    ...item,
    ...(format === "steps" && detailed),
    href: `/api/exports/${kind}/${id}?format=${format}${chosen}`,
  }));
  return (
    <div className="contents print:hidden">
      {view.actions}
      <Can atLeast="member">
        {offers.share && (
          <ButtonLink href={`/shares/new?kind=${kind}&id=${id}${chosen}`} prefetch={false}>
            <Share2 /> Share
          </ButtonLink>
        )}
      </Can>
      {offers.export && (
        <ExportMenu
          files={files}
          offered={EXPORT_EXTRAS.filter((extra) => KINDS[kind].sections?.extras.includes(extra))}
        />
      )}
      <Can atLeast="member">
        {again && (
          <ButtonLink href={again}>
            <Pencil /> Change and run again
          </ButtonLink>
        )}
        {lifecycle === "refreshable" && (
          <ActionButton action={recomputeReport.bind(null, { id })} disabled={isActive(status)}>
            <RefreshCw /> Refresh
          </ActionButton>
        )}
        {!(lifecycle === "live" && isActive(status)) && (
          <ConfirmDialog
            trigger={<IconButton icon={Trash2} variant="secondary" className="size-9" label={`Delete this ${noun}`} />}
            what={`this ${noun}`}
            description={deletes}
            onConfirm={removeReport.bind(null, id, kind)}
          />
        )}
      </Can>
    </div>
  );
}
