import { APART_KINDS } from "@/lib/engine/billing/charges";
import type { GroupKey } from "@/lib/engine/billing/grouping";
import type { Spend } from "@/lib/engine/billing/spend";
import {
  APART_WORDS,
  formatSpend,
  inexactSentence,
  type UnreadCounts,
  undercountSentence,
  unreadSentence,
} from "@/lib/engine/billing/spend-words";
import { formatCount, formatCountOf, formatUsd } from "@/lib/engine/format";
import type { Inspection } from "@/lib/library/analysis";
import { inspectTraces } from "@/lib/library/inspection";
import type { GroupOptions } from "@/lib/library/spend-groups";
import { compileLess } from "../compiler";
import { diskKeeper } from "../keeper";
import type { PriceFlags } from "../options";
import { type Column, printJson, printLine, printTable, usageColumns } from "../output";
import { priceOptions, warnUnpriced } from "../pricing";
import { fromPaths } from "../reading";

/** What the total holds besides the agents' steps, and what it lacks. */
function notesOn(total: Spend, withoutUsage: number, unread: UnreadCounts): string[] {
  const apart = APART_KINDS.filter((kind) => total.apart[kind].tokens > 0).map((kind) => {
    const { calls, usd } = total.apart[kind];
    return `${APART_WORDS[kind].name} in the total: ${calls > 0 ? `${formatCount(calls)}, ` : ""}${formatUsd(usd || null)}.`;
  });
  const lacks = [
    total.unpricedCalls > 0 && `${formatCountOf(total.unpricedCalls, "call")} without a price`,
    withoutUsage > 0 && `${formatCountOf(withoutUsage, "trace")} without usage`,
  ].filter(Boolean);
  return [
    ...apart,
    undercountSentence(total.costUsd, total.undercount),
    total.costUsd !== null && lacks.length > 0 && `The total cost leaves out ${lacks.join(" and ")}.`,
    inexactSentence(total.inexactCalls),
    unreadSentence(unread),
  ].filter((note) => typeof note === "string");
}

const SPEND_COLUMNS: Column<Spend>[] = [
  ["Calls", ({ calls }) => formatCount(calls)],
  ...usageColumns(({ recorded }: Spend) => recorded),
  ["Recorded cost", (row) => (row.recorded ? formatSpend(row.costUsd, row, "≥") : "no usage")],
];

const KEY_WORDS: Record<GroupKey, [title: string, without: string]> = {
  day: ["Day", "No date"],
  month: ["Month", "No date"],
  project: ["Project", "No project"],
  agent: ["Agent", ""],
  model: ["Model", "Unnamed model"],
};

function printGroups({ by, rows }: NonNullable<Inspection["groups"]>, total: Spend): void {
  const labelled = rows.map((row) => ({ ...row, labels: by.map((key) => row.keys[key] ?? KEY_WORDS[key][1]) }));
  const totalRow = { ...total, labels: ["Total"] };
  printTable<typeof totalRow>(rows.length > 1 ? [...labelled, totalRow] : labelled, [
    ...by.map(
      (key, index): Column<typeof totalRow> => [KEY_WORDS[key][0], ({ labels }) => labels[index] ?? "", "left"],
    ),
    ...SPEND_COLUMNS,
  ]);
}

function printTraces(traces: (Spend & { name: string; format: string; models: string[] })[], total: Spend): void {
  const totalRow = { ...total, name: "Total", format: "", models: [] };
  printTable(traces.length > 1 ? [...traces, totalRow] : traces, [
    ["Trace", ({ name }) => name, "left"],
    ["Format", ({ format }) => format, "left"],
    ["Models", ({ models }) => models.join(", "), "left"],
    ...SPEND_COLUMNS,
  ]);
}

type Flags = PriceFlags & GroupOptions & { json?: boolean; keep: boolean };

export async function inspect(paths: string[], { json, by, timeZone, keep, ...flags }: Flags): Promise<void> {
  compileLess();
  const input = { ...fromPaths(paths), keeper: keep ? diskKeeper(import.meta.filename) : undefined };
  const { traces, document } = await inspectTraces(input, { ...priceOptions(flags), by, timeZone });
  const { totals, groups } = document;
  warnUnpriced(totals.unpricedModels);
  const notes = notesOn(totals, traces.filter(({ recorded }) => !recorded).length, totals.unread);
  if (json) return printJson(document, notes);

  if (groups) printGroups(groups, totals);
  else printTraces(traces, totals);
  if (groups?.by.some((key) => key === "day" || key === "month"))
    notes.unshift(`Each call counts on its own day, in ${groups.timeZone}.`);
  if (notes.length > 0) printLine(`\n${notes.join("\n")}`);
}
