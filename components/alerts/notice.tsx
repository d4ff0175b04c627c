import { ButtonLink } from "@/components/ui/button";
import { TextLink } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { listAlerts } from "@/lib/server/services/alerts/list";
import { load } from "@/lib/server/web/page";
import { ALERTS } from "./href";

/** The newest alert that nobody has dismissed. */
export async function NewAlerts() {
  const { rows, total } = await load(listAlerts, { new: true });
  const alert = rows.find(({ kind }) => kind !== "review") ?? rows[0];
  if (!alert) return null;
  const all = (
    <ButtonLink size="sm" href={ALERTS}>
      {total > 1 ? `See ${total} new alerts` : "See the alert"}
    </ButtonLink>
  );
  return (
    <Notice tone={alert.kind === "review" ? "info" : "warn"} action={all} className="print:hidden">
      <TextLink href={alert.path}>{alert.title}</TextLink>.
    </Notice>
  );
}
