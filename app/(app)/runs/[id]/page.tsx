import { Pencil, Trash2 } from "lucide-react";
import { Comments } from "@/components/comments/comments";
import { Episodes } from "@/components/run/episodes";
import { RunReportView } from "@/components/run/report";
import { selectGroup } from "@/components/run/rows";
import { RunEnding, RunProgress } from "@/components/run/status";
import { SampleNotice } from "@/components/samples/sample-notice";
import { ShareAndExport } from "@/components/share/share-and-export";
import { Can } from "@/components/shell/can";
import { Button, ButtonLink } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { PageHeader } from "@/components/ui/page-header";
import { formatCountOf, formatDateTime } from "@/lib/format";
import type { RunReport } from "@/lib/runs/report";
import { listEpisodes } from "@/lib/services/runs/episodes";
import { getRun, type Run } from "@/lib/services/runs/get";
import { load } from "@/lib/web/page";
import { removeRun } from "../actions";

export const metadata = { title: "Run" };

type Query = Record<string, unknown>;

async function Ended({ run, report, query }: { run: Run; report: RunReport; query: Query }) {
  const group = selectGroup(report, query);
  const episodes = await load(listEpisodes, { id: run.id, arms: group.rows.map(({ arm }) => arm), page: query.page });
  const pageHref = (page: number) => `?model=${group.modelIndex}&steps=${group.horizon}&page=${page}#episodes`;
  return (
    <>
      <RunEnding run={run} />
      {report.results.some(({ steps }) => steps > 0) && (
        <RunReportView report={report} cast={run.cast} priceAs={run.plan.priceAs} group={group}>
          <Episodes list={episodes} rows={group.rows} pageHref={pageHref} />
        </RunReportView>
      )}
    </>
  );
}

export default async function RunPage(props: { params: Promise<{ id: string }>; searchParams: Promise<Query> }) {
  const run = await load(getRun, await props.params);
  const { id, title, plan, episodeCount, createdAt, report } = run;
  return (
    <>
      <PageHeader
        back={{ href: "/runs", label: "Runs" }}
        title={<span className="line-clamp-2">{title}</span>}
        description={[
          formatCountOf(episodeCount, "episode"),
          `${plan.steps.join(", ")} steps`,
          run.tasks.file ?? "generated tasks",
          formatDateTime(createdAt),
        ].join(" · ")}
        actions={
          <>
            {report?.results.some(({ steps }) => steps > 0) && <ShareAndExport kind="run" id={id} />}
            <Can atLeast="member">
              <ButtonLink href={`/runs/new?from=${id}`} className="print:hidden">
                <Pencil /> Change and run again
              </ButtonLink>
              <ConfirmDialog
                trigger={
                  <Button size="icon" className="size-9 print:hidden" aria-label="Delete this run">
                    <Trash2 />
                  </Button>
                }
                title="Delete this run?"
                description="Its figures and the traces of its episodes are deleted."
                confirmLabel="Delete"
                onConfirm={removeRun.bind(null, id)}
              />
            </Can>
          </>
        }
      />
      {run.sample && <SampleNotice />}
      {report ? <Ended run={run} report={report} query={await props.searchParams} /> : <RunProgress run={run} />}
      {report && <Comments kind="run" id={id} />}
    </>
  );
}
