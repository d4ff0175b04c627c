import { eq } from "drizzle-orm";
import { machines } from "@/db/schema/machines";
import { people } from "@/db/schema/people";
import { dayIn, daysIn } from "@/lib/engine/calendar";
import { formatCountOf } from "@/lib/engine/format";
import { groupBy } from "@/lib/engine/lists";
import { formatDay } from "@/lib/reports/review/period";
import { PATHS } from "../../alert-paths";
import type { Check } from "./finding";

/** A machine that was found quiet longer ago is no news. */
const NEWS_DAYS = 30;
const MOST_NAMED = 5;
const DAY_MS = 86_400_000;

/** Machines that last synced on one day share an alert, as after a holiday or a revoked key. */
export const checkMachines: Check = async ({ db, workspaceId }, { workday, timeZone }, { quiet, quietDays }) => {
  if (!quiet) return [];
  const { name, personId, createdAt, lastSyncAt } = machines;
  const all = await db
    .select({ name, personId, createdAt, lastSyncAt, person: people.name })
    .from(machines)
    .leftJoin(people, eq(people.id, personId))
    .where(eq(machines.workspaceId, workspaceId))
    .orderBy(name);
  const lastDayOf = (machine: { lastSyncAt: Date }) => dayIn(+machine.lastSyncAt, timeZone);
  const byPerson = groupBy(all, (machine) => machine.personId);
  // A container or a CI runner syncs for less than a day, and its owner carries on elsewhere.
  const wasPassing = (machine: (typeof all)[number]) =>
    +machine.lastSyncAt - +machine.createdAt < DAY_MS &&
    byPerson.get(machine.personId)?.some((other) => lastDayOf(other) > lastDayOf(machine));

  const lasting = all.filter((machine) => !wasPassing(machine));
  return [...groupBy(lasting, lastDayOf)].flatMap(([lastDay, silent]) => {
    const days = daysIn({ from: lastDay, to: workday }) - 2;
    if (days < quietDays || days >= quietDays + NEWS_DAYS) return [];
    const names = silent.map(({ name, person }) => (person ? `${name} (${person})` : name));
    const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
    const [who, which] =
      names.length === 1
        ? [`${names[0]} has`, "It"]
        : [`${names.length} machines have`, `${names.slice(0, MOST_NAMED).join(", ")}${more}`];
    return {
      kind: "quiet",
      title: `${who} not synced for ${formatCountOf(days, "day")}`,
      detail:
        `${which} last synced on ${formatDay(lastDay)}, so any spend since then is missing from totals and budgets. ` +
        "Run turnweigh sync there, or remove a machine that is retired.",
      path: PATHS.machines,
      figures: { machines: names.length, lastDay, days },
      key: `quiet ${lastDay}`,
      silentDays: 120,
    };
  });
};
