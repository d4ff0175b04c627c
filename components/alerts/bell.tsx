import { Bell } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { countNewAlerts } from "@/lib/server/services/alerts/list";
import { load } from "@/lib/server/web/page";
import { ALERTS } from "./href";

export async function AlertBell() {
  const count = await load(countNewAlerts, {});
  const label = count > 0 ? `Alerts, ${count} new` : "Alerts";
  return (
    <ButtonLink
      href={ALERTS}
      prefetch={false}
      variant="ghost"
      size="icon"
      className="relative"
      aria-label={label}
      title={label}
    >
      <Bell />
      {count > 0 && (
        <span className="absolute top-0 right-0 grid h-4 min-w-4 place-items-center rounded-full bg-accent px-1 text-[10px] text-on-accent leading-none">
          {count > 9 ? "9+" : count}
        </span>
      )}
    </ButtonLink>
  );
}
