import { ArrowDown, ArrowUp } from "lucide-react";
import { cn } from "./cn";
import { MaybeLink } from "./link";
import type { Column } from "./table";

export interface Sorting<Sort> {
  sort: Sort;
  order: "asc" | "desc";
}

/** Makes the headings that sort a table. Figures start with the largest, and a column of `text` from its beginning. */
export function sortedBy<Sort>(current: Sorting<Sort>, hrefOf: (sorting: Sorting<Sort>) => string) {
  return (sort: Sort, label: string, { text = false } = {}): Pick<Column<unknown>, "title" | "head" | "text"> => {
    const active = current.sort === sort;
    const ascending = current.order === "asc";
    const order = (active ? ascending : !text) ? "desc" : "asc";
    const Arrow = ascending ? ArrowUp : ArrowDown;
    const look = cn(
      "inline-flex items-center gap-1 rounded py-1 align-middle hover:text-ink",
      !text && "flex-row-reverse",
      active && "text-ink",
    );
    return {
      text,
      head: { "aria-sort": active ? `${current.order}ending` : undefined },
      title: (
        <MaybeLink href={hrefOf({ sort, order })} scroll={false} className={look}>
          {label}
          {active && <Arrow className="size-3" />}
        </MaybeLink>
      ),
    };
  };
}
