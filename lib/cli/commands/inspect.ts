import { APART_KINDS } from "@/lib/engine/billing/charges";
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
import { inspectTraces } from "@/lib/library/inspection";
import type { PriceFlags } from "../options";
import { printJson, printLine, printTable, usageColumns } from "../output";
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

export async function inspect(paths: string[], { json, ...flags }: PriceFlags & { json?: boolean }): Promise<void> {
  const { traces, document } = await inspectTraces(fromPaths(paths), priceOptions(flags));
  const total: Spend = document.totals;
  warnUnpriced(total.unpricedModels);
  const notes = notesOn(total, traces.filter(({ recorded }) => !recorded).length, document.totals.unread);
  if (json) return printJson(document, notes);

  const totalRow = { ...total, name: "Total", format: "", models: [] as string[] };
  printTable<typeof totalRow>(traces.length > 1 ? [...traces, totalRow] : traces, [
    ["Trace", ({ name }) => name, "left"],
    ["Format", ({ format }) => format, "left"],
    ["Models", ({ models }) => models.join(", "), "left"],
    ["Calls", ({ calls }) => formatCount(calls)],
    ...usageColumns(({ recorded }: Spend) => recorded),
    ["Recorded cost", (row) => (row.recorded ? formatSpend(row.costUsd, row, "≥") : "no usage")],
  ]);
  if (notes.length > 0) printLine(`\n${notes.join("\n")}`);
}
