import { floorParam } from "@/components/comparison/href";
import { ComparisonForm } from "@/components/comparison/new/comparison-form";
import { FormPage, noTraces } from "@/components/forms/form-page";
import { LISTS } from "@/components/shell/lists";
import type { PageInput } from "@/components/shell/page-input";
import { SampleButton } from "@/components/shell/sample-button";
import { catalogueModels } from "@/lib/engine/billing/catalogue";
import { strategyForms } from "@/lib/engine/strategies/fields";
import { expandPresets } from "@/lib/engine/strategies/presets";
import { BASELINE_SPEC, specText } from "@/lib/engine/strategies/spec";
import { chooseTraces } from "@/lib/server/services/comparisons/choose-traces";
import { getComparison } from "@/lib/server/services/comparisons/get";
import { listConnections } from "@/lib/server/services/connections/list";
import { load } from "@/lib/server/web/page";

export const metadata = {
  title: "New comparison",
  description: "A replay calls no model and costs nothing, unless you give it a summarising model.",
};

const DEFAULT_SPECS = ["full-history", "window", "mask:keep=10,every=25,breakpoint=true", "summary", "state"];

const NO_TRACES = noTraces(
  "There are no traces to compare",
  "Upload your agent's logs first, or try the samples.",
  "Upload traces",
);

type Query = { trace?: string | string[]; selection?: string; from?: string; spec?: unknown; floor?: unknown };

export default async function NewComparisonPage({ searchParams }: PageInput<never, Query>) {
  const { trace = [], selection, from, spec, floor } = await searchParams;
  const choice = { ids: [trace].flat(), selectionId: selection, comparisonId: from };
  const { listed, rest } = await load(chooseTraces, choice);
  const earlier = from === undefined ? null : await load(getComparison, { id: from, floorPercent: floor });
  const { connections } = await load(listConnections, {});
  const asked = specText.safeParse(spec).data;
  const earlierSpecs = earlier?.kind === "chosen" || earlier?.search ? earlier.request.specs.slice(1) : undefined;
  return (
    <FormPage
      back={LISTS.reports}
      {...metadata}
      lacks={listed.length === 0 && { ...NO_TRACES, children: <SampleButton /> }}
    >
      <ComparisonForm
        traces={listed}
        rest={rest}
        choice={choice}
        floor={floorParam(earlier?.floor)}
        families={strategyForms().filter(({ name }) => name !== BASELINE_SPEC)}
        models={catalogueModels()}
        connections={connections}
        initial={{
          specs: (asked ? [asked] : (earlierSpecs ?? DEFAULT_SPECS)).map(expandPresets),
          scenario: earlier?.request.scenario ?? {},
          writer: earlier?.request.writer,
        }}
      />
    </FormPage>
  );
}
