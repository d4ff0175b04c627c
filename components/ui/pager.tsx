import { ButtonLink } from "./button";

export function Pager({ page, pages, hrefOf }: { page: number; pages: number; hrefOf(page: number): string }) {
  if (pages < 2) return null;
  return (
    <nav aria-label="Pages" className="flex items-center gap-2">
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
