import { experimentScreen } from "@/components/gateway/screen";
import { TEST_COLUMNS } from "@/components/gateway/test-columns";
import { NewLinks } from "@/components/reports/list";
import { Can } from "@/components/shell/can";
import type { PageInput } from "@/components/shell/page-input";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { Table } from "@/components/ui/table";
import { listTests } from "@/lib/server/services/arm-comparisons/list-tests";
import { load } from "@/lib/server/web/page";

export const metadata = {
  title: "Gateway",
  description: "Test a strategy on your own agent, then use it for everyone.",
};

export default async function GatewayPage({ searchParams }: PageInput) {
  const { rows, ...paging } = await load(listTests, { page: (await searchParams).page });
  const { icon, pitch } = experimentScreen;
  const maker = (
    <Can atLeast="member">
      <NewLinks kind="experiment" />
    </Can>
  );
  return (
    <>
      <PageHeader {...metadata} actions={rows.length > 0 && maker} />
      <Table
        label="Tests"
        rows={rows}
        columns={TEST_COLUMNS}
        keyOf={({ id }) => id}
        rowClassName="align-top leading-6 hover:bg-subtle/60"
        empty={{ icon, title: "No tests yet", description: pitch, children: maker }}
      />
      <Pager {...paging} hrefOf={(page) => `/gateway?page=${page}`} />
    </>
  );
}
