import { formatCount, formatUsd } from "@/lib/engine/format";
import { memoryStore } from "@/lib/engine/models/store";
import { prunesAny } from "@/lib/engine/strategies/spec";
import { replayTraces, type Step } from "@/lib/library/comparison";
import { compileLess } from "../compiler";
import type { ScenarioFlags } from "../options";
import { printJson, printLine, printTable, usageColumns } from "../output";
import { fromPaths } from "../reading";
import { withScorer } from "../scorer";
import { notesOn, printResults, scenarioOptions, warnOfGaps } from "./results";

interface Flags extends ScenarioFlags {
  strategy?: string[];
  perStep?: boolean;
  budget?: number;
}

function printSteps(spec: string, steps: Step[]): void {
  printLine(`\n${spec}`);
  printTable(steps, [
    ["Trace", ({ trace }) => formatCount(trace + 1)],
    ["Thread", ({ thread }) => formatCount(thread + 1)],
    ["Step", ({ step }) => formatCount(step + 1)],
    ...usageColumns((row: Step) => row),
    ["Cost", ({ costUsd }) => formatUsd(costUsd)],
  ]);
}

export async function replay(paths: string[], flags: Flags): Promise<void> {
  if (!flags.strategy) throw new Error("Name at least one strategy, for example --strategy mask:keep=10,every=25.");
  compileLess();
  const { strategy: strategies, budget: budgetTokens, perStep } = flags;
  const [input, options] = [fromPaths(paths), { ...scenarioOptions(flags), strategies, budgetTokens, perStep }];
  const report = prunesAny(strategies)
    ? await withScorer((scorer) => replayTraces(input, options, { ...memoryStore(), scorer }))
    : await replayTraces(input, options);

  warnOfGaps(report);
  const notes = notesOn(report, report.unread);
  if (flags.json) return printJson(report, notes);
  printResults(report, notes);
  for (const { spec, steps } of report.strategies) if (steps) printSteps(spec, steps);
}
