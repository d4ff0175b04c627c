import path from "node:path";
import type { Defer } from "@/db/connect";
import { formatCount } from "@/lib/engine/format";
import { quantile } from "@/lib/engine/stats/basics";
import { type LogSource, writeSession } from "./logs";
import { multiply, review, uploadAndCompare } from "./pages-seed";
import { closing, newDatabase, openSite, type Page, startCluster, timeInTurn, verdict } from "./pages-site";

export interface PageOptions extends LogSource {
  /** A superuser's address on the Postgres server to use, in place of one that the bench starts. */
  postgres?: string;
}

const ORIGINALS = 20;
const STEPS = 100;

async function siteOf(traces: number, { folder, postgres }: PageOptions & { postgres: string }, defer: Defer) {
  const databaseUrl = await newDatabase(postgres, defer);
  return openSite(
    { folder, databaseUrl },
    async (context) => {
      const { comparisonId } = await uploadAndCompare(context, path.join(folder, "originals"));
      const compared = await multiply(context, comparisonId, ORIGINALS, traces / ORIGINALS);
      return { traces, comparisonId, ...compared, ...(await review(context, { tag: "build=1" })) };
    },
    defer,
  );
}

type Seeded = Awaited<ReturnType<typeof siteOf>>["seeded"];

function pagesOf({ traces, comparisonId, reviewId }: Seeded): Page[] {
  const comparison = `/comparisons/${comparisonId}`;
  return [
    ["trace list", "/traces", "team="],
    ["  searched", "/traces?q=opus+project-1", "team="],
    ["  filtered", "/traces?format=claude-code&tag=team%3Dteam-2", "team=team-2"],
    ["  sorted by title", "/traces?sort=title&order=asc", "team="],
    ["  last page by cost", `/traces?sort=cost&page=${traces / 50}`, "team="],
    ["review", `/reviews/${reviewId}`, "project-"],
    ["comparison", comparison, "What got worse"],
    ["  one of its traces", `${comparison}?trace=${traces - 1}&strategy=2`, "What got worse"],
    ["  step view", `${comparison}/step?trace=150&step=50`, "Step"],
    ["list of comparisons", "/reports?kind=comparison", " more"],
    ["list of reviews", "/reports?kind=review", "Cost review"],
    ["new comparison", "/comparisons/new", "cheaper traces"],
    ["new review", "/reviews/new", "project-1"],
    ["prices", "/settings/prices", "claude-"],
  ];
}

/** Two servers, each with a database of its own. */
export function pagesAtScale({ folder, postgres }: PageOptions): Promise<void> {
  return closing(async (defer) => {
    for (let seed = 1; seed <= ORIGINALS; seed++) writeSession(path.join(folder, "originals"), seed, () => STEPS);
    const options = { folder, postgres: postgres ?? (await startCluster(defer)) };
    const sites = [await siteOf(1_000, options, defer), await siteOf(10_000, options, defer)] as const;
    for (const { seeded } of sites) {
      console.log(
        `${formatCount(seeded.traces)} traces, ${formatCount(seeded.steps)} steps: ` +
          `concluding their comparison took ${seeded.concludingSeconds.toFixed(1)} s`,
      );
    }

    for await (const { name, times, kilobytes } of timeInTurn(sites, pagesOf)) {
      const [few = [], many = []] = times;
      const [base, median, p95] = [quantile(few, 0.5) ?? NaN, quantile(many, 0.5) ?? NaN, quantile(many, 0.95) ?? NaN];
      console.log(
        `${name.padEnd(22)}${base.toFixed(0)} → ${median.toFixed(0)} ms, ${kilobytes.toFixed(0)} kB`.padEnd(46) +
          `${(median / base).toFixed(2)} × 1,000 traces ${verdict(median / base, 2)}, ` +
          `p95 ${p95.toFixed(0)} ms ${verdict(p95, 300)}`,
      );
    }
  });
}
