import type { PageInput } from "@/components/shell/page-input";
import { StepScreen } from "@/components/step/step-screen";
import { viewTraceStep } from "@/lib/server/services/traces/view-step";
import { load } from "@/lib/server/web/page";

export const metadata = { title: "Step" };

export default async function TraceStepPage({ params, searchParams }: PageInput<"id", Record<string, string>>) {
  const { trace, view, open, ofRun } = await load(viewTraceStep, { ...(await searchParams), ...(await params) });
  const back = { href: `/traces/${trace.id}?thread=${view.thread}`, label: trace.title ?? trace.name };
  return <StepScreen {...{ back, view, open, ofRun }} path={`/traces/${trace.id}/step`} generated={trace.generated} />;
}
