import { and, desc, eq, gte, lt, sql } from "drizzle-orm";
import { experiments } from "@/db/schema/experiments";
import { traces } from "@/db/schema/traces";
import { formatCount } from "@/lib/engine/format";
import { fingerprint } from "@/lib/engine/trace/call-keys";
import { describeSet } from "@/lib/reports/arms/sets";
import type { StoredArms } from "@/lib/reports/arms/shape";
import { addDays } from "@/lib/reports/review/period";
import type { TraceSet } from "@/lib/reports/schemas/arm-comparison";
import { ServiceError } from "../error";
import { own } from "../own";
import { loadPriceSettings } from "../prices/pricing";
import { matches } from "../reviews/traces";
import type { Context } from "../service";
import { hasTags } from "../traces/filter";
import { MAX_SELECTED } from "../traces/select";
import { conversationsOf, hasTag, isDoubtful, isNotWhole } from "./cells";

type Chosen = StoredArms["input"] & { generated: boolean };
type Members = Awaited<ReturnType<typeof membersOf>>;

export function isInSet(context: Context, generated: boolean, { tags, model, project, from, to }: TraceSet) {
  return and(
    matches(context, generated, { model, project }),
    hasTags(tags),
    from ? gte(traces.startedAt, new Date(from)) : undefined,
    to ? lt(traces.startedAt, new Date(addDays(to, 1))) : undefined,
  );
}

/** The traces that each set has now. Those of a test are its own conversations', whatever other traces are tagged. */
export async function membersOf(context: Context, { sets, generated, experimentId }: Chosen) {
  const { id, versionId, taskId, outcome, createdAt } = traces;
  const fields = {
    ...{ traceId: id, versionId, taskId, outcome },
    fellBack: hasTag({ flag: "sent-original" }),
    providerFailed: isDoubtful,
    createdAt,
  };
  if (!experimentId) {
    const listed = (set: TraceSet) =>
      own(context, traces)
        .select({ ...fields, unfinished: isNotWhole }, isInSet(context, generated, set))
        .orderBy(taskId, createdAt, id)
        .limit(MAX_SELECTED + 1);
    return Promise.all(sets.map(listed));
  }
  const experiment = await own(context, experiments).find(experimentId);
  if (!experiment) return sets.map(() => []);
  const one = conversationsOf(context, experiment);
  const newest = (set: TraceSet) =>
    own(context, traces)
      .select({ ...fields, unfinished: sql<boolean>`${one.state} <> 'finished'` })
      .innerJoin(
        one,
        and(
          eq(one.traceId, id),
          eq(
            one.arm,
            experiment.arms.findIndex(({ name }) => name === set.name),
          ),
        ),
      )
      .orderBy(desc(createdAt), id)
      .limit(Math.floor(MAX_SELECTED / sets.length));
  return Promise.all(sets.map(newest));
}

/** Refuses an empty set and too many traces, and otherwise gives their number. */
export function checkMembers(sets: TraceSet[], members: readonly (readonly unknown[])[]): number {
  const empty = sets.find((_, index) => members[index]?.length === 0);
  if (empty) throw new ServiceError("invalid", `No trace is in the set "${describeSet(empty)}".`);
  const count = members.flat().length;
  if (count <= MAX_SELECTED) return count;
  throw new ServiceError("too-large", `A comparison takes up to ${formatCount(MAX_SELECTED)} traces. Narrow the sets.`);
}

export async function inputsOf(context: Context, members: Members): Promise<string> {
  // A finished trace has no mark here, so that a report from before there were any is not called outdated.
  const marked = members.map((listed) =>
    listed.map(({ unfinished, ...member }) => ({ ...member, ...(unfinished && { unfinished }) })),
  );
  return fingerprint(marked, (await loadPriceSettings(context)).revision);
}
