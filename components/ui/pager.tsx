import { ButtonLink } from "./button";

interface PagerProps {
  page: number;
  pages: number;
  label?: string;
  hrefOf(page: number): string;
}

export function Pager({ page, pages, label = "Pages", hrefOf }: PagerProps) {
  if (pages < 2) return null;
  return (
    <nav aria-label={label} className="flex items-center gap-2">
      <p className="mr-auto text-[13px] text-muted">
        Page {page} of {pages}
      </p>
      {page > 1 && (
        <ButtonLink size="sm" href={hrefOf(page - 1)}>
          Previous
        </ButtonLink>
      )}
      {page < pages && (
        <ButtonLink size="sm" href={hrefOf(page + 1)}>
          Next
        </ButtonLink>
      )}
    </nav>
  );
}
