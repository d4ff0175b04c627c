import { ReceiptText } from "lucide-react";
import { ChangesInPeriod } from "@/components/changes/in-period";
import type { PlanLinks } from "@/components/plan/links";
import type { Screen } from "@/components/report/screen";
import { AskForPrices } from "@/components/settings/ask-for-prices";
import { listComments } from "@/lib/server/services/comments/list";
import { getReview } from "@/lib/server/services/reviews/get";
import { listDecisionOwners } from "@/lib/server/services/reviews/options";
import { load } from "@/lib/server/web/page";
import { requireSession } from "@/lib/server/web/session";
import { ItemActions, ItemRemarks } from "./item-actions";
import { ReviewReportView } from "./report";

export const reviewScreen: Screen = {
  name: "reviews",
  icon: ReceiptText,
  pitch: "A review adds up a period’s spend, ranks what it paid for, and plans how to lower it. It calls no model.",
  makers: [{ href: "/reviews/new", label: "New review", hint: "What a period cost, and where it went" }],
  async view({ id }, query) {
    const review = await load(getReview, { id, choice: query.choice });
    const { report, names, links, choice, unpricedModels } = review;
    const { userId } = (await requireSession()).context.actor;
    const owners = await load(listDecisionOwners, {});
    const { comments } = await load(listComments, { id });
    const planLinks: PlanLinks = {
      reportId: id,
      action: ({ agent }, item) => <ItemActions {...{ review, agent, item, owners, userId }} />,
      remarks: ({ agent }, item) => <ItemRemarks {...{ review, agent, item, comments }} />,
    };
    const changes = report && (
      <ChangesInPeriod period={report.period} generated={report.generated} filter={review.filter} />
    );
    const sections = (
      <>
        <AskForPrices models={unpricedModels} saved>
          Its calls are not in the spend.
        </AskForPrices>
        {report && <ReviewReportView {...{ report, names, links, choice, planLinks, changes }} />}
      </>
    );
    return {
      detailed: { label: "Spend over time, CSV", hint: "A row for each bar of the chart" },
      choice: report?.plan ? choice : undefined,
      sections,
    };
  },
};
