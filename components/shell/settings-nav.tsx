"use client";

import { NavLink } from "@/components/ui/nav-links";
import { usePathname } from "@/components/ui/navigation";

/** Each group's pages, by their address under /settings. */
const GROUPS: Record<string, Record<string, string>> = {
  Spend: {
    people: "People and teams",
    projects: "Projects",
    prices: "Prices",
    "time-zone": "Time zone",
    alerts: "Alerts",
  },
  Data: {
    machines: "Machines",
    "api-keys": "API keys",
    models: "Models",
    "share-links": "Share links",
    privacy: "Privacy",
  },
  Workspace: {
    members: "Members",
    account: "Your account",
  },
};

export function SettingsNav() {
  const current = usePathname().split("/")[2];
  return (
    <nav aria-label="Settings" className="grid content-start gap-1.5 max-lg:border-b max-lg:pb-4 lg:gap-5">
      {Object.entries(GROUPS).map(([group, pages]) => (
        <div key={group} className="max-lg:flex">
          <p className="shrink-0 text-muted text-xs leading-8 max-lg:w-18 lg:leading-7">{group}</p>
          <ul aria-label={group} className="flex max-lg:flex-wrap lg:-ml-2.5 lg:flex-col lg:gap-px">
            {Object.entries(pages).map(([segment, label]) => (
              <li key={segment}>
                <NavLink look="list" href={`/settings/${segment}`} label={label} isCurrent={segment === current} />
              </li>
            ))}
          </ul>
        </div>
      ))}
    </nav>
  );
}
