import { parse } from "csv-parse/sync";
import { formatRate } from "@/lib/engine/format";
import { textOf } from "./visitor";

interface Visit {
  key: string;
  cookie: string;
  addresses: string[];
  /** By the address of their page. */
  comments: Record<string, string>;
}

const FIGURE = /\$[\d,.]*\d|[\d.]*\d%/g;
const OWN_WORDS = / (assumptions \d+ (topic|text)|verdict (headline|sentence))$/;

/** Both ends of a range count, although only one has the unit. */
const figuresIn = (text: string) =>
  text
    .replace(/(\$[\d,.]+)–(?=\d)/g, "$1 $$")
    .replace(/(\d)–(?=[\d.]+%)/g, "$1% ")
    .match(FIGURE) ?? [];

/** What each address says: all of a JSON or CSV answer, and the dollars, shares and comment in a page or in Markdown. */
export async function record(url: string, { key, cookie, addresses, comments }: Visit) {
  const said: Record<string, { status: number; body: unknown }> = {};
  for (const address of addresses) {
    const credentials = address.startsWith("/api/v1/") ? { authorization: `Bearer ${key}` } : { cookie };
    const whole = address.startsWith("/api/exports/") && address.includes("?") ? "&with=people,rates" : "";
    const response = await fetch(url + address + whole, { headers: address.startsWith("/share/") ? {} : credentials });
    const [type, text] = [response.headers.get("content-type") ?? "", (await response.text()).replaceAll(url, "")];
    const shown = type.includes("html") ? textOf(text) : text;
    const found = [...figuresIn(shown), ...(shown.includes(comments[address] ?? "\0") ? ["its comment"] : [])];
    let body: unknown = Object.fromEntries(found.map((figure) => [figure, true]));
    if (type.includes("json")) body = JSON.parse(text);
    if (type.includes("csv")) body = parse(text, { columns: true, bom: true });
    said[address] = { status: response.status, body };
  }
  return said;
}

/** Where `now` lacks or has changed something that was said before. It may say more, but no list may grow. */
function differences(before: unknown, now: unknown, place = ""): string[] {
  const changed = [`${place}: ${JSON.stringify(before)?.slice(0, 200)} became ${JSON.stringify(now)?.slice(0, 200)}`];
  // An upgrade gives traces new versions, which a report of recorded arms rightly notices.
  if (place.endsWith(" outdated")) return [];
  // The product's own sentences may be worded anew, with the same figures.
  if (OWN_WORDS.test(place) && typeof before === "string" && typeof now === "string")
    return `${figuresIn(before)}` === `${figuresIn(now)}` ? [] : changed;
  if (place.endsWith(" caveats") && before === "Stand-in text") return now === "Estimated summary" ? [] : changed;
  // A database adds a column up in any order.
  if (typeof before === "number" && typeof now === "number") return Math.abs(before - now) < 1e-12 ? [] : changed;
  if (typeof before !== "object" || !before || typeof now !== "object" || !now) return before === now ? [] : changed;
  if (Array.isArray(before) && before.length !== (now as unknown[]).length) return changed;
  return Object.entries(before).flatMap(([key, value]) => differences(value, now[key], `${place} ${key}`));
}

/** A link no longer shows the rates, which its report's export still holds. */
function isRateInLink(loss: string, said: object): boolean {
  const cards = Object.values(said).flatMap(
    ({ body }) => body?.report?.models?.flatMap(({ card }) => card ?? []) ?? [],
  );
  const rates = cards.flatMap(({ base, tiers }) => [base, ...tiers.map((tier) => tier.rates)].flatMap(Object.values));
  return loss.includes("/share/") && rates.some((rate) => loss.includes(` ${formatRate(rate)}:`));
}

export const losses = (said: object, now: object) => differences(said, now).filter((loss) => !isRateInLink(loss, said));
