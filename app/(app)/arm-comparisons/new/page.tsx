import { ArmComparisonForm } from "@/components/arm-comparison/form";
import { FormPage, noTraces } from "@/components/forms/form-page";
import { LISTS } from "@/components/shell/lists";
import { catalogueModels } from "@/lib/engine/billing/catalogue";
import { getReviewOptions } from "@/lib/server/services/reviews/options";
import { load } from "@/lib/server/web/page";

export const metadata = {
  title: "New A/B comparison",
  description:
    "Set traces that really ran against each other: two tags, or the week before and the week after. They are paired by task id where they have one.",
};

const NO_TRACES = noTraces("There are no traces to compare yet", "An A/B comparison is made from your agents’ logs.");

export default async function NewArmComparisonPage() {
  const options = await load(getReviewOptions, {});
  return (
    <FormPage back={LISTS.reports} {...metadata} lacks={!options.hasTraces && NO_TRACES}>
      <ArmComparisonForm {...options} models={catalogueModels()} />
    </FormPage>
  );
}
