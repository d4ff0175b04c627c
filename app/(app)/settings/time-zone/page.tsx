import { TimeZoneForm } from "@/components/settings/time-zone-form";
import { Can } from "@/components/shell/can";
import { Section } from "@/components/ui/card";
import { timeZoneOf } from "@/lib/server/services/workspaces/time-zone";
import { requireSession } from "@/lib/server/web/session";

export const metadata = { title: "Time zone" };

export default async function TimeZonePage() {
  const timeZone = await timeZoneOf((await requireSession()).context);
  const zones = [...new Set(["UTC", timeZone, ...Intl.supportedValuesOf("timeZone")])];
  return (
    <Section
      title="Time zone"
      description="It decides which day and month each call counts in, past calls included. Saved reviews keep their figures. Providers bill by UTC, so a month here can differ from an invoice by its first and last hours."
      card="grid gap-4 p-4"
    >
      <p role="status">
        Days start at midnight in <strong className="font-medium">{timeZone}</strong>.
      </p>
      <Can atLeast="owner" otherwise={<p className="text-muted">An owner can change it.</p>}>
        <TimeZoneForm timeZone={timeZone} zones={zones} />
      </Can>
    </Section>
  );
}
