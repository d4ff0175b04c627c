import { GitCompareArrows, Plus } from "lucide-react";
import { ComparisonList } from "@/components/comparison/comparison-list";
import { SampleButton } from "@/components/samples/sample-button";
import { Can } from "@/components/shell/can";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { listComparisons } from "@/lib/services/comparisons/list";
import { load } from "@/lib/web/page";

export const metadata = { title: "Comparisons" };

export default async function ComparisonsPage({ searchParams }: { searchParams: Promise<{ page?: unknown }> }) {
  const { rows, page, pages } = await load(listComparisons, { page: (await searchParams).page });
  const newComparison = (
    <Can atLeast="member">
      <ButtonLink variant="primary" href="/comparisons/new">
        <Plus /> New comparison
      </ButtonLink>
    </Can>
  );
  return (
    <>
      <PageHeader
        title="Comparisons"
        description="Your traces, replayed under other ways of managing the context."
        actions={rows.length > 0 && newComparison}
      />
      <Card>
        {rows.length > 0 ? (
          <ComparisonList rows={rows} />
        ) : (
          <EmptyState
            icon={GitCompareArrows}
            title="No comparisons yet"
            description="A replay needs no model and costs nothing. It shows what each strategy would have cost, and what it would have lost."
          >
            {newComparison}
            <SampleButton />
          </EmptyState>
        )}
      </Card>
      <Pager page={page} pages={pages} hrefOf={(to) => `/comparisons?page=${to}`} />
      {rows.some(({ status }) => status === "running") && <AutoRefresh />}
    </>
  );
}
