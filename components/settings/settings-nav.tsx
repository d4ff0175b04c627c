"use client";

import Link from "next/link";
import { useSelectedLayoutSegment } from "next/navigation";

const SECTIONS = [
  { segment: "prices", label: "Prices" },
  { segment: "models", label: "Models" },
  { segment: "members", label: "Team" },
  { segment: "api-keys", label: "API keys" },
  { segment: "account", label: "Account" },
  { segment: "share-links", label: "Share links" },
];

export function SettingsNav() {
  const current = useSelectedLayoutSegment();
  return (
    <nav
      aria-label="Settings"
      className="flex gap-5 max-sm:justify-between max-sm:gap-2.5 max-sm:text-[13px] overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]"
    >
      {SECTIONS.map(({ segment, label }) => (
        <Link
          key={segment}
          href={`/settings/${segment}`}
          aria-current={segment === current ? "page" : undefined}
          className="whitespace-nowrap border-transparent border-b-2 py-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
