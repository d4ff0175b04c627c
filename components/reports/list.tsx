import { ChevronDown, FileChartColumn, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { isUnderWay } from "@/components/report/status";
import { RepeatingReviews } from "@/components/review/repeats";
import { Can } from "@/components/shell/can";
import { LISTS, listOf } from "@/components/shell/lists";
import type { PageInput } from "@/components/shell/page-input";
import { SampleButton } from "@/components/shell/sample-button";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Button, ButtonLink } from "@/components/ui/button";
import { Menu } from "@/components/ui/menu";
import { NavLinks } from "@/components/ui/nav-links";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { Table } from "@/components/ui/table";
import { listReports } from "@/lib/server/services/reports/list";
import { load } from "@/lib/server/web/page";
import { reportColumns } from "./columns";
import { type ListedKind, SCREENS } from "./registry";

interface List {
  href: string;
  label: string;
  description: string;
  /** It lists this kind alone, and has no filter. */
  only?: ListedKind;
  footer?: ReactNode;
}

const KINDS = Object.keys(SCREENS) as ListedKind[];

const ALL = {
  name: "reports",
  icon: FileChartColumn,
  pitch: "Compare strategies on your traces, or review what a period cost. Neither calls a model.",
};

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

function NewMenu() {
  const trigger = (
    <Button variant="primary">
      <Plus /> New report <ChevronDown />
    </Button>
  );
  const everyday = KINDS.filter((kind) => listOf(kind) !== LISTS.lab);
  return <Menu trigger={trigger} items={everyday.flatMap((kind) => SCREENS[kind].makers)} />;
}

export function NewLinks({ kind }: { kind: ListedKind }) {
  const [usual, ...others] = SCREENS[kind].makers;
  return [...others, usual].map(({ href, label }) => (
    <ButtonLink key={href} href={href} variant={href === usual.href ? "primary" : undefined}>
      {href === usual.href && <Plus />} {label}
    </ButtonLink>
  ));
}

export function listPage({ href, label, description, only, footer }: List) {
  return async function ListPage({ searchParams }: PageInput) {
    const query = await searchParams;
    const kind = only ?? KINDS.find((known) => known === query.kind);
    const { rows, ...paging } = await load(listReports, { page: query.page, kind });
    const hrefOf = (of?: ListedKind) => (of ? `${href}?kind=${of}` : href);
    const filters = [undefined, ...KINDS].map((of) => ({
      href: hrefOf(of),
      // All six must fit across a phone.
      label: of === "arm-comparison" ? "A/B" : of ? capitalised(SCREENS[of].name) : "All",
    }));
    const { name, icon, pitch } = kind ? SCREENS[kind] : ALL;
    const makers = (of?: ListedKind) => <Can atLeast="member">{of ? <NewLinks kind={of} /> : <NewMenu />}</Can>;
    const firstSteps = (
      <>
        {makers(kind ?? "comparison")}
        {(kind ?? "comparison") === "comparison" && <SampleButton />}
      </>
    );
    return (
      <>
        <div className="grid grid-cols-1 gap-3">
          <PageHeader title={label} description={description} actions={(rows.length > 0 || !only) && makers(only)} />
          {!only && <NavLinks label="Kind of report" look="tabs" links={filters} current={hrefOf(kind)} />}
        </div>
        <Table
          label={label}
          rows={rows}
          columns={reportColumns(rows)}
          keyOf={({ id }) => id}
          rowClassName="align-top leading-6 hover:bg-subtle/60"
          empty={{ icon, title: `No ${name} yet`, description: pitch, children: firstSteps }}
        />
        <Pager {...paging} hrefOf={(page) => `${href}?${kind && !only ? `kind=${kind}&` : ""}page=${page}`} />
        {(kind ?? "review") === "review" && <RepeatingReviews />}
        {footer}
        {rows.some(isUnderWay) && <AutoRefresh />}
      </>
    );
  };
}
