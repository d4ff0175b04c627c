"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";

const PAGES = [
  { href: "/traces", label: "Traces" },
  { href: "/comparisons", label: "Comparisons" },
  { href: "/runs", label: "Runs" },
  { href: "/gateway", label: "Gateway" },
  { href: "/reviews", label: "Reviews" },
  { href: "/settings", label: "Settings" },
];

export function Nav() {
  const pathname = usePathname().replace(/^\/arm-comparisons/, "/comparisons");
  return (
    <nav
      aria-label="Main"
      className="min-w-0 overflow-x-auto p-1 max-md:-mx-3 max-md:order-last max-md:grow max-md:basis-full max-md:pb-2"
    >
      <ul className="flex sm:gap-1">
        {PAGES.map(({ href, label }) => (
          <li key={href} className="grow">
            <Link
              href={href}
              aria-current={pathname.startsWith(href) ? "page" : undefined}
              className="flex h-8 items-center justify-center whitespace-nowrap rounded-md px-2.5 font-medium text-muted hover:text-ink aria-[current]:bg-subtle aria-[current]:text-ink max-sm:px-1 max-sm:text-xs"
            >
              {label}
            </Link>
          </li>
        ))}
      </ul>
    </nav>
  );
}
