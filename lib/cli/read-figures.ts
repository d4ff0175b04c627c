import type { PriceBook } from "@/lib/engine/billing/price-book";
import { formatCountOf } from "@/lib/engine/format";
import { type Candidate, matchOutcomes, needsOpenings } from "@/lib/engine/importers/outcomes/match";
import { openingOf } from "@/lib/engine/importers/outcomes/opening";
import { readOutcomeFiles } from "@/lib/engine/importers/outcomes/read";
import type { OutcomeRow } from "@/lib/engine/importers/outcomes/rows";
import { DISTURBED } from "@/lib/gateway/marks";
import { listFiles, readListed } from "@/lib/library/reading/files";
import { readTraces } from "@/lib/library/reading/read-traces";
import { type Figures, figuresOf } from "@/lib/reports/baseline/file";
import { LIMITS } from "@/lib/server/limits";
import { warn } from "./output";
import { warnUnpriced } from "./pricing";
import { fromPaths } from "./reading";

function outcomeRows(paths: string[]): OutcomeRow[] {
  if (paths.length === 0) return [];
  const files = listFiles(paths).map((listed) => {
    const file = readListed(listed);
    if ("error" in file) throw new Error(`${file.name}: ${file.error}`);
    return file;
  });
  const read = readOutcomeFiles(files, LIMITS);
  if (!read.files) throw new Error(read.error);
  return read.files.flatMap(({ rows }) => rows);
}

const isCutShort = ({ tags }: Candidate) =>
  DISTURBED.some((mark) => Object.entries(mark).every(([name, value]) => tags[name] === value));

/** Each whole trace's figures, with the task ids and outcomes that some files attach to them. */
export async function readFigures(paths: string[], outcomePaths: string[], prices: PriceBook) {
  const rows = outcomeRows(outcomePaths);
  const isOpened = rows.some(needsOpenings);
  const { traces: read, unread } = await readTraces(fromPaths(paths));
  const [figures, candidates] = [new Map<string, Figures>(), [] as Candidate[]];
  for (const trace of read) {
    const [id, own] = [`${figures.size}`, figuresOf(trace, prices)];
    const { sessionId, tags } = trace;
    figures.set(id, own);
    candidates.push({ id, sessionId, tags, taskId: own.taskId, ...(isOpened && openingOf(trace)) });
  }

  const { attachments, unmatched } = matchOutcomes({ rows, candidates, latest: false });
  for (const { id, ...attached } of attachments) Object.assign(figures.get(id) ?? {}, attached);
  const [first] = unmatched;
  if (first) warn(`${formatCountOf(unmatched.length, "outcome")} fit no trace. At ${first.where}: ${first.reason}`);
  const cutShort = candidates.filter(isCutShort);
  for (const { id } of cutShort) figures.delete(id);
  if (figures.size === 0) throw new Error("Every trace was cut short, as by a provider's error or a cap.");
  if (cutShort.length > 0)
    warn(`${formatCountOf(cutShort.length, "trace was", "traces were")} cut short, and left out.`);
  const traces = [...figures.values()];
  warnUnpriced(traces.flatMap(({ models }) => models).filter((model) => !prices.ratesAt(model, null)));
  return { traces, failed: unread.failed };
}
