"use client";

import { NavLinks } from "@/components/ui/nav-links";
import { usePathname } from "@/components/ui/navigation";
import { LISTS } from "./lists";

/** Its own first page. A redirect to it could come after the reader's next click, and undo that. */
const SETTINGS = { href: "/settings/prices", label: "Settings" };
const PAGES = [...Object.values(LISTS), SETTINGS];
const UNDER_REPORTS = /^\/(comparisons|arm-comparisons|reviews|shares)/;

export function Nav() {
  const pathname = usePathname()
    .replace(UNDER_REPORTS, LISTS.reports.href)
    .replace(/^\/settings/, SETTINGS.href);
  return (
    <NavLinks
      label="Main"
      look="pills"
      links={PAGES}
      current={PAGES.find(({ href }) => pathname.startsWith(href))?.href}
      className="max-md:-mx-3 max-md:order-last max-md:grow max-md:basis-full max-md:pb-2"
    />
  );
}
