import { type PriceBook, priceBook } from "@/lib/engine/billing/price-book";
import type { Period } from "@/lib/engine/calendar";
import { formatCountOf, formatPercent, formatUsd } from "@/lib/engine/format";
import { groupBy } from "@/lib/engine/lists";
import { formatShift } from "@/lib/engine/range";
import { ratio, sumFields, sumOf } from "@/lib/engine/stats/basics";
import { PATHS } from "../../alert-paths";
import { workspacePricing } from "../../prices/pricing";
import { loadNames } from "../../spend/query";
import { type Cell, EVERY_KEY, readCells } from "../../spend/rows";
import type { Check, Finding } from "./finding";
import { periodsUpTo } from "./recent";

/** Every conversation starts with a miss, so a few calls say nothing. */
const LEAST_CALLS = 100;
/** Less is not worth anyone's morning. */
const LEAST_EXTRA_USD = 10;

/** A log that does not record cache reads shows no miss. */
type Known = Cell & { cacheReadTokens: number };
const isKnown = (cell: Cell): cell is Known => cell.cacheReadTokens !== null;

function hitRateOf(cells: Known[]): number | null {
  const { calls, inputTokens, cacheReadTokens } = sumFields(cells, "calls", "inputTokens", "cacheReadTokens");
  return calls < LEAST_CALLS ? null : ratio(cacheReadTokens, inputTokens);
}

/** What the tokens that would usually be read cost beyond that, written or sent plain as the other misses were. */
function extraUsdOf(cell: Known, usualRate: number, prices: PriceBook): number {
  const rates = prices.ratesAt(cell.model, null)?.base;
  if (!rates) return 0;
  const written = ratio(cell.cacheWriteTokens ?? 0, cell.inputTokens - cell.cacheReadTokens) ?? 0;
  const missRate = written * rates.cacheWrite + (1 - written) * rates.input;
  return ((usualRate * cell.inputTokens - cell.cacheReadTokens) * (missRate - rates.cacheRead)) / 1e6;
}

/** Each person's use of each agent is looked at apart too, since one broken proxy is lost in a team's rate. */
export const checkCache: Check = async (context, { today }, { cache, cachePoints }) => {
  if (!cache) return [];
  const periods = periodsUpTo(today);
  const paid = async (period: Period) =>
    (await readCells(context, { period, by: EVERY_KEY })).filter(isKnown).filter(({ isOnSeat }) => !isOnSeat);
  const recent = await paid(periods.recent);
  if (hitRateOf(recent) === null) return [];
  const [before, nameOf] = [await paid(periods.before), await loadNames(context)];
  const prices = priceBook(await workspacePricing(context));
  const keyOf = (agent: string | null, person: string | null) => `cache ${agent} ${person ?? "everyone"}`;

  function fallOf(agent: string | null, person: string | null): Finding[] {
    const isOf = (cell: Cell) => cell.agent === agent && (!person || cell.person === person);
    const cells = recent.filter(isOf);
    const [hitRate, usualRate] = [hitRateOf(cells), hitRateOf(before.filter(isOf))];
    if (hitRate === null || usualRate === null || (usualRate - hitRate) * 100 < cachePoints) return [];
    const extraUsd = sumOf(cells, (cell) => extraUsdOf(cell, usualRate, prices));
    if (extraUsd < LEAST_EXTRA_USD) return [];
    const calls = sumOf(cells, (cell) => cell.calls);
    const whose = `${nameOf("agent", agent)}${person ? ` for ${nameOf("person", person)}` : ""}`;
    return [
      {
        kind: "cache",
        title: `Cache hits in ${whose} fell: ${formatShift(usualRate, hitRate, formatPercent)}`,
        detail:
          `That cost an estimated ${formatUsd(extraUsd)} more, over ${formatCountOf(calls, "call")} since yesterday. ` +
          "Look for a new proxy, agent version or tool list. A trace's page gives each miss's cause.",
        path: PATHS.spend({
          month: today.slice(0, 7),
          day: cells
            .map(({ day }) => day)
            .sort()
            .at(-1),
          agent,
          person,
        }),
        figures: { agent, personId: person, hitRate, usualRate, calls, estimatedExtraUsd: extraUsd },
        key: keyOf(agent, person),
        silentDays: 14,
      },
    ];
  }

  return [...groupBy(recent, ({ agent }) => agent)].flatMap(([agent, cells]) => {
    const people = [...new Set(cells.flatMap(({ person }) => person ?? []))];
    const [ofPeople, [ofAll]] = [people.flatMap((person) => fallOf(agent, person)), fallOf(agent, null)];
    if (!ofAll || ofPeople.length === 1) return ofPeople;
    const everyone = new Set([...people, ...before.flatMap(({ person }) => person ?? [])]);
    return { ...ofAll, covers: [...everyone].map((person) => keyOf(agent, person)) };
  });
};
