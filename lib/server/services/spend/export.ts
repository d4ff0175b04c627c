import { COUNTED } from "@/lib/engine/billing/buckets";
import { defineService } from "../service";
import { loadNames, readQuery } from "./query";
import { EVERY_KEY, groupCells, readCells } from "./rows";
import { SPEND_DIMENSIONS, spendQuery } from "./types";

const AMOUNTS = ["costUsd", "cashUsd", "seatValueUsd", ...COUNTED] as const;

/** A row for each day, person, project, agent and model that has calls. Calls without a date come last, with no day. */
export const listSpendRows = defineService({
  role: "viewer",
  input: spendQuery,
  async run(context, query) {
    const { timeZone, period, filter, tagKey } = await readQuery(context, query);
    const dated = await readCells(context, { period, filter, tagKey, by: EVERY_KEY });
    const undated = await readCells(context, { period: null, filter, tagKey, by: EVERY_KEY });
    const dimensions = SPEND_DIMENSIONS.filter((dimension) => tagKey || dimension !== "tag");
    const nameOf = await loadNames(context);
    const rows = groupCells([...dated, ...undated], ["day", ...dimensions]).map(({ keys, ...amount }) => ({
      ...{ day: keys.day ?? null, timeZone },
      ...Object.fromEntries(dimensions.map((key) => [key, keys[key] === null ? null : nameOf(key, keys[key])])),
      ...amount,
    }));
    return { period, columns: ["day", "timeZone", ...dimensions, ...AMOUNTS], rows };
  },
});
