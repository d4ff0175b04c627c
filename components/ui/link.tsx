import type { ComponentProps } from "react";
import { Link } from "./navigation";

type MaybeLinkProps = Omit<ComponentProps<typeof Link>, "href"> & { href?: string | false | null };

/** Plain text where there is nowhere to go, as on a shared page. A page has many, so none is fetched ahead. */
export function MaybeLink({ href, className = "hover:underline", ...props }: MaybeLinkProps) {
  return href ? <Link href={href} prefetch={false} className={className} {...props} /> : props.children;
}

/** A link in a sentence, which colour alone must not mark. */
export function TextLink({ href, children }: { href: string; children: string }) {
  return (
    <Link href={href} className="link underline">
      {children}
    </Link>
  );
}
