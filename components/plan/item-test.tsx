import { FlaskConical } from "lucide-react";
import { describeInterval, Realised, StageBadge } from "@/components/report/test-state";
import { Can } from "@/components/shell/can";
import { ButtonLink } from "@/components/ui/button";
import { TextLink } from "@/components/ui/link";
import { formatChange, formatCountOf } from "@/lib/engine/format";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import { listTests } from "@/lib/server/services/arm-comparisons/list-tests";
import { load } from "@/lib/server/web/page";

type ItemKey = Record<"agent" | "itemId", string> & { choice: ChoiceName; reportId?: string };

export function SetUpTest({ reportId, ...item }: ItemKey) {
  const key = { ...(reportId && { reportId }), ...item };
  return (
    <Can atLeast="member">
      <ButtonLink size="sm" href={`/gateway/new?${new URLSearchParams(key)}`} prefetch={false} className="print:hidden">
        <FlaskConical /> Set up a test
      </ButtonLink>
    </Can>
  );
}

/** The tests of this item, from this plan or an earlier one. */
export async function ItemTests({ spec, ...item }: Pick<ItemKey, "agent" | "itemId"> & { spec: string }) {
  const { rows } = await load(listTests, { item });
  return rows.map((test) => (
    <div key={test.id} className="mt-1 grid w-fit gap-0.5 rounded-md border bg-surface px-3 py-2 text-[13px]">
      <p className="flex flex-wrap items-center gap-x-2">
        <TextLink href={`/gateway/${test.id}`}>{test.name}</TextLink> <StageBadge {...test} />
      </p>
      <p className="text-muted">
        {test.realised ? (
          <>
            Measured:{" "}
            <span className="text-ink">
              <Realised {...test} />
            </span>{" "}
            in cost ({describeInterval(test)}) over {formatCountOf(test.conversations, "conversation")}
            {test.predicted !== null && `, against ${formatChange(test.predicted)} predicted`}.
          </>
        ) : (
          `Nothing is measured yet, after ${formatCountOf(test.conversations, "conversation")}.`
        )}
        {test.spec !== spec && " It tests other values than these."}
      </p>
    </div>
  ));
}
