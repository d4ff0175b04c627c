import { Can } from "@/components/shell/can";
import { MaybeLink } from "@/components/ui/link";
import { settingOfItem } from "@/lib/engine/plan/changes/of-item";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import type { PlanItem } from "@/lib/engine/plan/shape";
import { formatDay } from "@/lib/reports/review/period";
import { settingOf } from "@/lib/reports/review/plan";
import type { ChangeOptions, ChangeView } from "@/lib/server/services/changes/list";
import { RecordItem } from "./dialogs";
import { changeHref } from "./href";
import { VerdictBadge } from "./state";

interface ItemProps {
  agent: string;
  item: PlanItem;
}

/** An item that logs cannot show has no such button. One that needs the gateway is followed up by its test. */
export function MadeIt({ agent, item, choice, options }: ItemProps & { choice: ChoiceName; options: ChangeOptions }) {
  if (settingOfItem(agent, item).kind === "other") return null;
  return (
    <Can atLeast="member">
      <RecordItem target={{ agent, item: item.id, choice }} title={settingOf(item)} options={options} />
    </Can>
  );
}

export function ItemChanges({ agent, item, changes }: ItemProps & { changes: ChangeView[] }) {
  return changes
    .filter((change) => change.agent === agent && change.item === item.id)
    .map(({ id, title, day, verdict }) => (
      <p key={id} className="mt-1 flex flex-wrap items-center gap-x-2 text-[13px]">
        <MaybeLink href={changeHref(id)} className="link">
          {title === settingOf(item) ? "Recorded" : `“${title}” recorded`} from {formatDay(day)}
        </MaybeLink>
        <VerdictBadge verdict={verdict} />
      </p>
    ));
}
