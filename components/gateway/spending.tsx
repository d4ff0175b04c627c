import { Section } from "@/components/ui/card";
import { Progress } from "@/components/ui/progress";
import { formatCountOf } from "@/lib/engine/format";
import type { ExperimentDetail } from "@/lib/server/services/experiments/get";
import { CapDialog } from "./cap-dialog";
import { capsOf, describeForecast, describeSpent } from "./caps";

const MODES = {
  none: "There is no cap.",
  warn: "The cap only warns.",
  stop: "A request is refused if, at its worst, it could pass the cap.",
};

const FIGURE = "font-semibold text-ink text-xl tracking-tight sm:text-2xl";

export function Spending({ id, status, cap, spending, arms }: ExperimentDetail) {
  const { calls, lostCalls } = spending;
  const lacksPrice = arms.some(({ traces, costUsd }) => traces > 0 && costUsd === null);
  const isOpen = status !== "ended";
  return (
    <Section
      title="Spend"
      badge="Recorded"
      description={isOpen && `${MODES[cap.mode]} ${describeForecast(cap)}`}
      actions={isOpen && <CapDialog {...{ id, cap, spending }} />}
      card="grid gap-3 p-4"
    >
      <div className="grid gap-x-8 gap-y-3 sm:auto-cols-fr sm:grid-flow-col">
        {cap.mode === "none" && <p className={FIGURE}>{describeSpent(spending)}</p>}
        {capsOf(spending).map(({ spent, cap, share }) => (
          <div key={cap} className="grid gap-2">
            <p className="text-muted">
              <span className={FIGURE}>{spent}</span> of {cap}
            </p>
            <Progress value={share} label={`Spent of ${cap}`} />
          </div>
        ))}
      </div>
      <p className="text-muted text-xs">
        {formatCountOf(calls, "call")}
        {lostCalls > 0 && `, and ${lostCalls} of unknown cost, counted at worst`}
        {lacksPrice && ". Some have no price, and are in no dollar figure or dollar cap."}
      </p>
    </Section>
  );
}
