import { and, eq, ne, type SQL, sql } from "drizzle-orm";
import { conversations } from "@/db/schema/experiments";
import { traces } from "@/db/schema/traces";
import { DISTURBED, NOT_WHOLE } from "@/lib/gateway/marks";
import { WRITER_FAILED } from "@/lib/gateway/types";
import type { Cell } from "@/lib/reports/experiment/cells";
import type { Experiment } from "../experiments/rows";
import type { Scope } from "../service";

export const hasTag = (tag: object) => sql<boolean>`${traces.tags} @> ${JSON.stringify(tag)}::text::jsonb`;

const hasAny = (tags: object[]) => sql<boolean>`(${sql.join(tags.map(hasTag), sql` or `)})`;

/** Its cost is not that of a whole conversation under its variant. */
export const isNotWhole = hasAny(NOT_WHOLE);

/** Its outcome says nothing of its variant. */
export const isDoubtful = hasAny([...DISTURBED, WRITER_FAILED]);

const { signs } = conversations;

function stateIn({ status }: Experiment) {
  const isAtWork = sql`${status !== "ended"} and ${signs} ->> 'midTurn' = 'true' and ${traces.endedAt} > now() - interval '15 minutes'`;
  return sql<Cell["state"]>`case
    when ${isNotWhole} then 'cutShort'
    when ${traces.outcome} is null and (${conversations.building} or (${isAtWork})) then 'running'
    else 'finished' end`;
}

/** An experiment's own conversations, whatever their traces are tagged. While it is off, none has a variant. */
export function conversationsOf({ db }: Scope, experiment: Experiment) {
  const { arm, stage, phase, chance, experimentId } = conversations;
  return db
    .select({
      ...{ arm, stage, phase, signs, traceId: sql<string>`${traces.id}`.as("trace_id"), taskId: traces.taskId },
      ...{ outcome: traces.outcome, cost: traces.costUsd },
      drawn: sql<boolean>`${chance} is not null`.as("drawn"),
      state: stateIn(experiment).as("state"),
      tokens: sql`(${traces.inputTokens} + ${traces.outputTokens})::float8`.as("tokens"),
      unpriced: sql`${traces.costUsd} is null or ${traces.unpricedCalls} > 0`.as("unpriced"),
      fellBack: hasTag({ flag: "sent-original" }).as("fell_back"),
      doubtful: isDoubtful.as("doubtful"),
    })
    .from(conversations)
    .innerJoin(traces, eq(traces.id, conversations.traceId))
    .where(and(eq(experimentId, experiment.id), ne(stage, "off")))
    .as("one");
}

const total = (value: SQL) => sql<number>`coalesce(sum(${value}), 0)::float8`;
const howMany = (where: SQL) => sql<number>`(count(*) filter (where ${where}))::int`;
const moments = (value: SQL) => ({
  count: howMany(sql`${value} is not null`),
  sum: total(value),
  squares: total(sql`(${value}) ^ 2`),
});

export function cellsOf(scope: Scope, experiment: Experiment): Promise<Cell[]> {
  const one = conversationsOf(scope, experiment);
  const { arm, stage, phase, drawn, taskId, state } = one;
  const sign = (name: string) => total(sql`(${one.signs} ->> ${name}::text)::float8`);
  return scope.db
    .select({
      ...{ arm, phase, drawn, taskId, state },
      period: sql<Cell["period"]>`case ${stage} when 'everyone' then 'everyone' else 'test' end`,
      cost: moments(sql`coalesce(${one.cost}, 0)`),
      tokens: moments(sql`coalesce(${one.tokens}, 0)`),
      outcome: moments(sql`case when not ${one.doubtful} then ${one.outcome} end`),
      doubtful: howMany(sql`${one.doubtful} and ${one.outcome} is not null`),
      unpriced: howMany(sql`${one.unpriced}`),
      fellBack: howMany(sql`${one.fellBack}`),
      unpricedRecalls: howMany(sql`${one.signs} -> 'recallUsd' = 'null'`),
      signed: howMany(sql`${one.signs} is not null`),
      ...{ steps: sign("steps"), repeatedCalls: sign("repeatedCalls"), toolErrors: sign("toolErrors") },
      ...{ providerErrors: sign("providerErrors"), recalls: sign("recalls") },
      ...{ recallSteps: sign("recallSteps"), recallUsd: sign("recallUsd") },
    })
    .from(one)
    .groupBy(sql`${arm}, ${stage}, ${phase}, ${drawn}, ${taskId}, ${state}`);
}
