import path from "node:path";
import { formatCount } from "@/lib/engine/format";
import { quantile } from "@/lib/engine/stats/basics";
import { writeSession } from "./logs";
import type { PageOptions } from "./pages";
import { closing, newDatabase, openSite, type Page, startCluster, timeInTurn, verdict } from "./pages-site";
import { MULTIPLIED, seedYear } from "./pages-year-seed";

const STEPS = { few: 1e6, many: 1e7 };
const GENERATED_SESSIONS = 100;
const TARGET = 1.5;

type Seeded = Awaited<ReturnType<typeof seedYear>>;

const usualPages = (): Page[] => [
  ["Spend", "/spend", "person-1"],
  ["trace list", "/traces", "claude-"],
  ["reports", "/reports", "Reports"],
  ["plan", "/plan", "Plan"],
  ["budgets", "/spend/budgets", "Budgets"],
  ["people", "/settings/people", "person-1"],
  ["projects", "/settings/projects", "project-1"],
  ["prices", "/settings/prices", "claude-"],
  ["new review", "/reviews/new", "project-1"],
  ["new comparison", "/comparisons/new", "cheaper traces"],
];

const otherViews = ({ personId, pages }: Seeded): Page[] => [
  ["Spend of a person", `/spend?person=${personId}`, "person-0"],
  ["Spend of a tag", "/spend?tag=work%3Dfix", "person-1"],
  ["Spend of a year", `/spend?from=${new Date(Date.now() - 365 * 864e5).toISOString().slice(0, 10)}`, "person-1"],
  ["traces of a person", `/traces?person=${personId}`, "claude-"],
  ["traces of a tag", "/traces?tag=work%3Dfix", "work=fix"],
  ["traces of a week", `/traces?from=${new Date(Date.now() - 7 * 864e5).toISOString().slice(0, 10)}`, "claude-"],
  ["traces by cost", "/traces?sort=cost", "claude-"],
  ["traces by title", "/traces?sort=title&order=asc", "claude-"],
  ["traces searched", "/traces?q=claude+project-1", "claude-"],
  ["traces, last page", `/traces?page=${pages - 1}`, "claude-"],
];

function printSizes(title: string, { tables, steps, traces }: Pick<Seeded, "tables" | "steps" | "traces">): void {
  console.log(`${title}, ${formatCount(traces)} traces and ${formatCount(steps)} steps. Bytes a step:`);
  for (const { name, rows, indexes } of tables)
    console.log(`  ${name.padEnd(20)}${(rows / steps).toFixed(1)}, and ${(indexes / steps).toFixed(1)} in indexes`);
}

/** A team's year, and the same team's year with ten times the traces. */
export function pagesOfYear({ folder, logs, postgres }: PageOptions): Promise<void> {
  return closing(async (defer) => {
    const originals = logs ?? path.join(folder, "sessions");
    if (!logs) for (let seed = 1; seed <= GENERATED_SESSIONS; seed++) writeSession(originals, seed, (usual) => usual);
    const server = postgres ?? (await startCluster(defer));
    // A worker would start on the workspace's plan, and take the cores from the pages.
    const siteOf = async (steps: number) =>
      openSite(
        { folder, databaseUrl: await newDatabase(server, defer), works: false },
        (context) => seedYear(context, originals, steps),
        defer,
      );
    const sites = [await siteOf(STEPS.few), await siteOf(STEPS.many)] as const;
    const [few, many] = [sites[0].seeded, sites[1].seeded];
    printSizes(`Imported in ${many.imported.seconds.toFixed(0)} s`, many.imported);
    console.log(MULTIPLIED);
    printSizes("Multiplied", many);

    console.log(`From ${formatCount(few.steps)} to ${formatCount(many.steps)} steps:`);
    for (const pagesOf of [usualPages, otherViews]) {
      for await (const { name, times } of timeInTurn(sites, pagesOf)) {
        const [base = NaN, median = NaN] = times.map((own) => quantile(own, 0.5) ?? NaN);
        console.log(
          `  ${name.padEnd(22)}${base.toFixed(0)} → ${median.toFixed(0)} ms`.padEnd(44) +
            `${(median / base).toFixed(2)} × ${verdict(median / base, TARGET)}`,
        );
      }
    }
  });
}
