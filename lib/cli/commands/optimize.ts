import { relative } from "node:path";
import type { Spend } from "@/lib/engine/billing/spend";
import { formatSpend } from "@/lib/engine/billing/spend-words";
import { formatCount, formatCountOf } from "@/lib/engine/format";
import { monthlySavingUsd } from "@/lib/engine/plan/claim";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import { formatDollars } from "@/lib/engine/plan/words";
import { planSavings } from "@/lib/library/planning";
import { compileLess } from "../compiler";
import type { ScenarioFlags } from "../options";
import { printJson, printLine, warn } from "../output";
import { fromPaths } from "../reading";
import { printPlan } from "./print-plan";
import { notesOn, printCalibration, scenarioOptions, warnOfGaps } from "./results";

interface Flags extends ScenarioFlags {
  choice: ChoiceName;
  minRetention?: number;
  monthly?: number;
}

/** A trace's name, without the folder that was given. */
const within = (paths: string[], name: string) =>
  paths.map((path) => relative(path, name)).find((rest) => rest !== "" && !rest.startsWith("..")) ?? name;

/** It is progress, so it goes with the warnings and leaves the plan first in the output. */
function printBill(total: Spend, traces: number): void {
  const cost = total.costUsd === null ? "" : `, with a recorded cost of ${formatSpend(total.costUsd, total)}`;
  warn(`Read ${formatCountOf(traces, "trace")}${cost}. Looking for savings…`);
}

export async function optimize(paths: string[], flags: Flags): Promise<void> {
  compileLess();
  const { choice, minRetention, monthly } = flags;
  const { plan, report, unread, traces, document } = await planSavings(
    fromPaths(paths),
    { ...scenarioOptions(flags), choice, minRetention, monthly },
    flags.json ? {} : { rename: (name) => within(paths, name), onBill: printBill },
  );

  warnOfGaps(report);
  const notes = notesOn(report, unread);
  if (flags.json) return printJson(document(), notes);

  printPlan(plan, choice);
  const projected = monthly && monthlySavingUsd({ savingUsd: plan.saving[choice].usd, traces }, monthly);
  if (projected)
    printLine(`At ${formatCount(monthly)} traces a month, the total is ${formatDollars(projected)} a month.`);
  else if (monthly) printLine("A monthly saving is in dollars, so it needs a price.");
  for (const note of notes) printLine(note);
  printCalibration(report);
}
