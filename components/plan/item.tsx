import { cn } from "@/components/ui/cn";
import { type ChoiceName, inHeadline } from "@/lib/engine/plan/lever";
import type { AgentPlan, PlanItem } from "@/lib/engine/plan/shape";
import { formatAmount, formatDollars, formatShares } from "@/lib/engine/plan/words";
import { Fold } from "./fold";
import { ItemDetail } from "./item-detail";
import { ItemTests, SetUpTest } from "./item-test";
import type { PlanLinks } from "./links";
import { Notes } from "./paste";
import { Checked, Risk } from "./risk";

function Amount({ item }: { item: PlanItem }) {
  const { saving, atMost } = item;
  const [dollars, shares] = [saving.monthlyUsd ?? saving.usd, formatShares(saving.share)];
  return (
    <p className="flex flex-wrap items-baseline gap-x-3 sm:flex-col sm:items-end">
      <span className={cn(inHeadline(item) && "font-semibold")}>
        {atMost ? `At most ${formatAmount(saving, "high")}` : formatAmount(saving)}
      </span>
      {!atMost && (
        <span className="text-muted text-xs leading-5">
          likely {dollars ? `${formatDollars(dollars)} (${shares})` : shares}
        </span>
      )}
    </p>
  );
}

interface ItemProps {
  plan: AgentPlan;
  item: PlanItem;
  choice: ChoiceName;
  rank: number;
  links?: PlanLinks;
}

export function Item({ plan, item, choice, rank, links }: ItemProps) {
  const { tier, title, spec, file, verified } = item;
  const test = links && tier === 3 && spec && { agent: plan.agent, itemId: item.id };
  // The rest say how to paste it, and stand beside its text.
  const notesWarn = !file || (!verified && inHeadline(item));
  return (
    <li className="wrap-anywhere grid break-inside-avoid grid-cols-[1.5rem_minmax(0,1fr)] gap-y-1 px-4 py-3">
      <span className="row-span-2 text-muted">{rank}</span>
      <div className="grid gap-x-8 gap-y-1 sm:grid-cols-[minmax(0,1fr)_auto] sm:grid-rows-[auto_1fr]">
        <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
          <h4 className="font-medium">{title}</h4>
          <Checked item={item} />
        </div>
        <div className="grid content-start gap-1.5 sm:row-span-2 sm:min-w-44">
          <Amount item={item} />
          <div className="flex flex-wrap items-center gap-2 empty:hidden max-sm:mb-1 sm:justify-end">
            {test && <SetUpTest {...test} reportId={links.reportId} choice={choice} />}
            {links?.action?.(plan, item)}
          </div>
        </div>
        <div className="grid content-start gap-1">
          <Risk item={item} />
          {notesWarn && <Notes notes={item.notes} />}
          {test && <ItemTests {...test} spec={spec} />}
          {links?.remarks?.(plan, item)}
        </div>
      </div>
      <Fold label={file ? "Text to paste, evidence and traces" : "Evidence and traces"}>
        <ItemDetail agent={plan.agent} item={item} notes={notesWarn ? [] : item.notes} linked={Boolean(links)} />
      </Fold>
    </li>
  );
}
