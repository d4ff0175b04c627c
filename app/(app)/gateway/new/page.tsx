import { EyeOff } from "lucide-react";
import { FormPage } from "@/components/forms/form-page";
import { ExperimentForm } from "@/components/gateway/experiment-form";
import { Prediction } from "@/components/gateway/prediction";
import { LISTS } from "@/components/shell/lists";
import type { PageInput } from "@/components/shell/page-input";
import { EmptyState } from "@/components/ui/empty-state";
import { liveStrategyForms } from "@/lib/engine/strategies/fields";
import { WRITTEN } from "@/lib/gateway/arms";
import { planItemKey } from "@/lib/reports/experiment/kind";
import { getCostSpread } from "@/lib/server/services/arm-comparisons/spread";
import { listConnections } from "@/lib/server/services/connections/list";
import { draftTest } from "@/lib/server/services/experiments/draft";
import { getTextRule } from "@/lib/server/services/text/rule";
import { load } from "@/lib/server/web/page";

export const metadata = { title: "New test", description: "Nothing is spent until your agent sends a request." };

export default async function NewTestPage({ searchParams }: PageInput<never, { spec?: string }>) {
  if ((await load(getTextRule, {})).figuresOnly) {
    return (
      <EmptyState
        icon={EyeOff}
        heading="h1"
        title="This workspace takes figures only"
        description="The gateway stores the text of the conversations that it edits. To use it, an owner can choose to delete text after a day instead."
        link={{ href: "/settings/privacy", label: "Privacy settings" }}
      />
    );
  }
  const query = await searchParams;
  const draft = await load(draftTest, { from: planItemKey.safeParse(query).data, spec: query.spec });
  const { connections } = await load(listConnections, {});
  const { spread } = await load(getCostSpread, { reportId: draft.origin?.reportId });
  return (
    <FormPage back={LISTS.gateway} {...metadata}>
      <div className="grid max-w-4xl grid-cols-1 gap-6">
        {draft.origin && <Prediction {...draft.origin} />}
        <ExperimentForm {...{ connections, draft, spread }} families={liveStrategyForms()} written={WRITTEN} />
      </div>
    </FormPage>
  );
}
