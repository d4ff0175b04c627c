import { cn } from "./cn";
import { Link } from "./navigation";

const LINKS = {
  pills:
    "flex h-8 grow items-center justify-center rounded-md px-1 aria-[current]:bg-subtle max-sm:text-[13px] sm:px-2.5",
  tabs: "border-transparent border-b-2 py-2 -outline-offset-2 aria-[current]:border-accent",
  list: "flex h-8 items-center rounded-md px-2 text-[13px] text-ink aria-[current]:bg-line/70 hover:bg-subtle lg:px-2.5",
};

const ROWS = {
  pills: "p-1 sm:gap-1",
  tabs: "gap-5 shadow-[inset_0_-1px_var(--color-line)] max-sm:justify-between max-sm:gap-2.5 max-sm:text-[13px]",
};

type Place = Record<"href" | "label", string>;

export function NavLink({ href, label, look, isCurrent }: Place & { look: keyof typeof LINKS; isCurrent: boolean }) {
  return (
    <Link
      href={href}
      aria-current={isCurrent ? "page" : undefined}
      className={cn("whitespace-nowrap font-medium text-muted hover:text-ink aria-[current]:text-ink", LINKS[look])}
    >
      {label}
    </Link>
  );
}

interface NavLinksProps {
  label: string;
  look: keyof typeof ROWS;
  links: Place[];
  /** The address of the link that the reader is at. */
  current?: string;
  className?: string;
}

export function NavLinks({ label, look, links, current, className }: NavLinksProps) {
  return (
    <nav aria-label={label} className={cn("flex min-w-0 overflow-x-auto", ROWS[look], className)}>
      {links.map((link) => (
        <NavLink key={link.href} {...link} look={look} isCurrent={link.href === current} />
      ))}
    </nav>
  );
}
