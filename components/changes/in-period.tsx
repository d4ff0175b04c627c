import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Section } from "@/components/ui/card";
import { describeTotal } from "@/lib/engine/plan/changes/words";
import { getSavings } from "@/lib/server/services/changes/list";
import { load } from "@/lib/server/web/page";
import { ChangesTable } from "./table";

/** The changes made by the end of a review's period, as they stand now. */
export async function ChangesInPeriod(asked: Parameters<typeof getSavings>[1]) {
  const { changes, savedUsd, status } = await load(getSavings, asked);
  if (changes.length === 0) return null;
  return (
    <Section
      title="Changes made"
      description={
        savedUsd ? `In this period they ${describeTotal(savedUsd)}.` : "No saving is confirmed in this period."
      }
      className="break-inside-avoid"
    >
      <ChangesTable rows={changes} />
      {status === "working" && <AutoRefresh everyMs={2000} />}
    </Section>
  );
}
