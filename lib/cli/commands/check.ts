import { existsSync, statSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { type PriceBook, priceBook } from "@/lib/engine/billing/price-book";
import { formatCountOf } from "@/lib/engine/format";
import { BASELINE_KEY, type Figures, readBaseline, writeBaseline } from "@/lib/reports/baseline/file";
import { judge, type Limits } from "@/lib/reports/baseline/judge";
import { summaryOf } from "@/lib/reports/baseline/summary";
import { LIMITS } from "@/lib/server/limits";
import type { PriceFlags } from "../options";
import { printJson, printLine } from "../output";
import { pricingFrom } from "../pricing";
import { readFigures } from "../read-figures";

interface CheckFlags extends PriceFlags, Omit<Limits, "allowMissing"> {
  baseline: string;
  save?: boolean;
  outcomes?: string[];
  allowMissing?: boolean;
  summary?: string;
  json?: boolean;
}

/** Null for logs, a folder, or nothing. */
async function savedText(path: string): Promise<string | null> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > LIMITS.fileBytes / 10) return null;
  const text = new TextDecoder().decode(await readFile(path));
  return text.includes(`"${BASELINE_KEY}":`) ? text : null;
}

async function baselineAt(path: string, prices: PriceBook): Promise<Figures[]> {
  const advice = "Make one with --save.";
  if (!existsSync(path)) throw new Error(`There is no baseline at ${path}. ${advice}`);
  const text = await savedText(path);
  try {
    if (text !== null) return readBaseline(text);
    const { traces, failed } = await readFigures([path], [], prices);
    if (failed > 0) throw new Error(`${formatCountOf(failed, "log")} could not be read.`);
    return traces;
  } catch (error) {
    throw new Error(`${path} is not a whole baseline. ${advice}\n${(error as Error).message}`);
  }
}

async function save(path: string, { traces, failed }: Awaited<ReturnType<typeof readFigures>>, json?: boolean) {
  if (failed > 0) throw new Error(`${formatCountOf(failed, "log")} could not be read, so no baseline was saved.`);
  if (statSync(path, { throwIfNoEntry: false })?.size && (await savedText(path)) === null)
    throw new Error(`${path} is not a saved baseline, so it was not replaced. Name a new file.`);
  await writeFile(path, writeBaseline(traces));
  const scored = traces.filter(({ outcome }) => outcome !== null).length;
  if (json) printJson({ saved: path, traces: traces.length, scoredTraces: scored });
  else printLine(`Saved ${formatCountOf(traces.length, "trace")} in ${path}, ${scored || "none"} with an outcome.`);
}

export async function check(paths: string[], flags: CheckFlags): Promise<void> {
  const { maxCostRise, maxAccuracyDrop, allowMissing = false, outcomes = [], json } = flags;
  const prices = priceBook(await pricingFrom(flags));
  const read = () => readFigures(paths, outcomes, prices);
  if (flags.save) return save(flags.baseline, await read(), json);

  const saved = await baselineAt(flags.baseline, prices);
  const { traces, failed } = await read();
  const judgement = judge(saved, traces, { maxCostRise, maxAccuracyDrop, allowMissing }, failed);
  const summary = summaryOf(judgement);
  if (flags.summary) await writeFile(flags.summary, summary);
  if (json) printJson(judgement);
  else printLine(summary.trimEnd());
  if (!judgement.passed) process.exitCode = 1;
}
