import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { traces } from "@/db/schema/traces";
import { sumOf } from "@/lib/engine/stats/basics";
import { unpackTrace } from "@/lib/engine/trace/pack";
import { listFiles } from "@/lib/library/reading/files";
import { renameTraces } from "@/lib/reports/rename-traces";
import { getComparison } from "@/lib/server/services/comparisons/get";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { own } from "@/lib/server/services/own";
import { previewShare } from "@/lib/server/services/reports/sections";
import { createShare } from "@/lib/server/services/shares/create";
import { describeText, setTextRule } from "@/lib/server/services/text/rule";
import { loadTraceVersion } from "@/lib/server/services/traces/load-version";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { setUpWorkspaces } from "../services/harness";
import { readTables } from "../services/tables";
import { TEAMS } from "../teams";

if (TEAMS.length === 0) console.warn("The corpus test of deleting text was skipped: there are no teams' folders.");

const newWorkspace = setUpWorkspaces();
const LONG = { timeout: 900_000, interval: 1_000 };
const PHRASE = /(?:[a-z]{3,} ){6}[a-z]{3,}/i;
const MOST_PHRASES = 300;

function rowsOf(context) {
  const { id, versionId, title, calls, costUsd, projectId } = traces;
  return own(context, traces).select({ id, versionId, title, calls, costUsd, projectId }).orderBy(id);
}

async function search(context, traceIds) {
  const { id } = await startComparison(context, { traceIds, specs: "search" });
  await expect.poll(async () => (await getComparison(context, { id })).status, LONG).toBe("done");
  const { plan, report } = await getComparison(context, { id });
  return { id, answer: { report, plan: renameTraces(plan, ({ id }) => ({ id, name: "" })) } };
}

/** Each trace's title, and seven words in a row from blocks all over it. */
async function phrasesOf(context, rows) {
  const phrases = new Set<string>();
  for (const row of rows) {
    const { threads } = unpackTrace(await loadTraceVersion(context, row));
    for (const { text } of threads.flatMap(({ blocks }) => blocks)) phrases.add(PHRASE.exec(text)?.[0]);
  }
  const all = [...phrases].filter(Boolean);
  const titles = rows.flatMap(({ title }) => (title?.length > 20 ? JSON.stringify(title).slice(1, -1) : []));
  return [...titles, ...all.filter((_, n) => n % Math.ceil(all.length / MOST_PHRASES) === 0)];
}

test.each(TEAMS)(
  "$name keeps its bill and plan on the server when its text is deleted",
  LONG,
  async ({ name, path }) => {
    const context = await newWorkspace();
    const files = listFiles([path]);
    const few = files.filter(({ sizeBytes }) => sizeBytes > 30_000 && sizeBytes < 100_000).slice(0, 2);
    for (const { name } of process.env.CORPUS_ALL ? files : few)
      await uploadFile(context, { name, bytes: readFileSync(name) });
    const rows = await rowsOf(context);
    const ids = rows.map(({ id }) => id);
    const before = await search(context, ids);
    const source = { kind: "comparison", id: before.id, extras: ["titles", "facts"] };
    const { digest } = await previewShare(context, source);
    await createShare(context, { ...source, digest, title: "For finance", days: null });
    const phrases = await phrasesOf(context, rows);
    const held = async () => {
      const holding = await readTables(context);
      return phrases.filter((phrase) => holding(phrase).length > 0);
    };
    expect(await held()).toEqual(phrases);

    await setTextRule(context, { figuresOnly: true, textDays: null });
    await expect.poll(async () => (await describeText(context, {})).withText, LONG).toBe(0);
    await expect.poll(held, { timeout: 60_000 }).toEqual([]);
    expect(await rowsOf(context)).toEqual(rows.map((row) => ({ ...row, title: null })));
    expect((await search(context, ids)).answer).toEqual(before.answer);
    const usd = sumOf(rows, ({ costUsd }) => costUsd ?? 0).toFixed(2);
    console.info(`${name}: ${rows.length} traces, $${usd}; none of ${phrases.length} phrases is left.`);
  },
);
