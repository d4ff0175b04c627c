import { serviceOf } from "../dialects/service";
import { type Row, refuse, textIn } from "./cells";
import type { InvoiceFile, InvoiceLine } from "./types";

/** By plain name, in a console's CSV or a flattened result of an admin API. Of several, the first filled is read. */
export const COLUMNS = {
  start: [
    ...["usagedateutc", "starttimeiso", "starttime", "startingat", "date", "dateutc", "day", "usagedate"],
    ...["usagestartdate", "usagestarttime", "lineitemusagestartdate", "chargeperiodstart", "startdate"],
    ...["timestamp", "createdat"],
  ],
  end: ["endtimeiso", "endtime", "endingat", "enddate", "chargeperiodend"],
  cost: [
    ...["costusd", "amountvalue", "amountusd", "spendusd", "totalcostusd", "totalusd", "costinusd", "billedcost"],
    ...["costtotal", "totalcost", "cost", "totalspend", "spend", "amount", "usd", "total", "costcents", "amountcents"],
  ],
  list: ["listpriceusd", "listamount"],
  currency: ["amountcurrency", "currency", "billingcurrency"],
  model: ["modelversion", "model", "modelname", "modelid", "modelpermaslug"],
  group: ["workspace", "workspacename", "workspaceid", "projectname", "project", "projectid"],
  key: ["apikey", "apikeyname", "useremail", "apikeyid"],
};

export const COUNTS = {
  uncached: ["usageinputtokensnocache", "uncachedinputtokens"],
  prompt: ["inputtokens"],
  cacheRead: ["usageinputtokenscacheread", "cachereadinputtokens", "inputcachedtokens"],
  cacheWrite: ["usageinputtokenscachewrite5m", "usageinputtokenscachewrite", "ephemeral5minputtokens"],
  anyWrite: ["inputcachewritetokens"],
  longWrite: ["usageinputtokenscachewrite1h", "ephemeral1hinputtokens", "inputcachewrite12htokens"],
  output: ["usageoutputtokens", "outputtokens"],
  searches: ["websearchcount", "websearchrequests"],
};

export interface Layout extends Pick<InvoiceFile, "provider" | "kind"> {
  /** It has a column of each of these lists. */
  needs: string[][];
  /** How many of its amounts' unit make a dollar. */
  perUsd?: number;
  /** It has a row for a time without spend too, whose amount is empty. */
  listsIdle?: boolean;
}

const ANTHROPIC_TIME = ["usagedateutc", "startingat"];

/** From the most exact to the most general. */
const LAYOUTS: Layout[] = [
  { provider: "Anthropic", kind: "cost", needs: [["usagedateutc"], ["costusd"]] },
  // The Admin API's amounts are in cents.
  { provider: "Anthropic", kind: "cost", needs: [["startingat"], ["amount"]], perUsd: 100, listsIdle: true },
  { provider: "Anthropic", kind: "usage", needs: [ANTHROPIC_TIME, COUNTS.uncached, COUNTS.output] },
  { provider: "OpenAI", kind: "cost", needs: [["starttime", "starttimeiso"], ["amountvalue"]], listsIdle: true },
  { provider: "OpenAI", kind: "usage", needs: [COLUMNS.start, ["nummodelrequests"], COUNTS.prompt] },
  { provider: "OpenRouter", kind: "cost", needs: [["generationid"], ["createdat"], ["costtotal"]] },
  { provider: null, kind: "cost", needs: [COLUMNS.start, COLUMNS.cost] },
];

export function layoutOf(names: readonly string[]): Layout | undefined {
  return LAYOUTS.find(({ needs }) => needs.every((any) => any.some((name) => names.includes(name))));
}

/** OpenAI writes `priority | gpt-5.4-2026-03-05, cached input`, and a charge for anything else without a comma. */
export function subjectOf(row: Row): Pick<InvoiceLine, "model" | "item"> {
  const type = textIn(row, ["costtype"]);
  if (type && !/^tokens?$/i.test(type)) return { model: null, item: type.replaceAll("_", " ") };
  const lineItem = textIn(row, ["lineitem"]);
  const model =
    textIn(row, COLUMNS.model) ?? /^(?:[^|]*\| *)?([^\s,]+)[^,]*,.*(in|out|cache)/i.exec(lineItem ?? "")?.[1];
  return model ? { model, item: null } : { model: null, item: lineItem };
}

/** Anthropic's input counts do not overlap. OpenAI's `input_tokens` holds the reads and writes of the cache. */
export function tokensOf(row: Row, count: (names: string[]) => number | null): Pick<InvoiceLine, "usage" | "isLong"> {
  const of = (name: keyof typeof COUNTS) => count(COUNTS[name]) ?? 0;
  const [cacheRead, cacheWriteLong] = [of("cacheRead"), of("longWrite")];
  const cacheWrite = count(COUNTS.cacheWrite) ?? Math.max(0, of("anyWrite") - cacheWriteLong);
  const uncached = count(COUNTS.uncached) ?? of("prompt") - cacheRead - cacheWrite - cacheWriteLong;
  if (uncached < 0) refuse(row, String(of("prompt")), "input tokens are fewer than those cached.");
  const service = serviceOf({
    service_tier: /^(true|1|yes)$/i.test(textIn(row, ["batch"]) ?? "")
      ? "batch"
      : textIn(row, ["servicetier", "usagetype"]),
    speed: textIn(row, ["speed"]),
    inference_geo: textIn(row, ["inferencegeo"]),
  });
  const band = textIn(row, ["contextwindow"]);
  return {
    usage: {
      ...{ uncached, cacheRead, cacheWrite, cacheWriteLong, output: of("output"), reasoning: null },
      ...{ ...service, webSearches: of("searches") },
    },
    ...(band && { isLong: /^(>|200k\W)/i.test(band) }),
  };
}
