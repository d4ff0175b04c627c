"use client";

import { NavLinks } from "@/components/ui/nav-links";
import { usePathname } from "@/components/ui/navigation";
import { LISTS } from "./lists";

const PAGES = [...Object.values(LISTS), { href: "/settings", label: "Settings" }];
const UNDER_REPORTS = /^\/(comparisons|arm-comparisons|reviews|shares)/;

export function Nav() {
  const pathname = usePathname().replace(UNDER_REPORTS, LISTS.reports.href);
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
