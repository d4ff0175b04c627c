import { expect, test } from "vitest";
import { compareInvoice } from "@/lib/engine/billing/invoice/compare";
import { billedBy, sharedName } from "@/lib/engine/billing/invoice/models";
import { priceLine } from "@/lib/engine/billing/invoice/price";
import { priceBook } from "@/lib/engine/billing/price-book";
import { readInvoice } from "@/lib/engine/importers/invoices/read";
import { ANTHROPIC_COST, ANTHROPIC_USAGE } from "../../invoices";

const near = (value) => expect.closeTo(value, 9);
const read = (content) =>
  readInvoice({ bytes: Buffer.from(content.trim?.() ?? JSON.stringify(content, null, 1)), today: "2026-03-01" });
const figures = (content) => {
  const { file, error } = read(content);
  return error ?? file.lines.map((line) => [line.day, line.model ?? line.item, priceLine(line, priceBook()).usd]);
};

/** Midnight of January 15, 2026. */
const [START, DAY] = [1768435200, 86_400];
const anthropicPage = (results, day = 15) => ({
  data: [{ starting_at: `2026-01-${day}T00:00:00Z`, ending_at: `2026-01-${day + 1}T00:00:00Z`, results }],
  has_more: false,
});
const openAiPage = (...buckets) => ({
  object: "page",
  data: buckets.map(([start_time, end_time, results]) => ({ object: "bucket", start_time, end_time, results })),
});
const dollars = (value, line_item = null) => [{ amount: { value, currency: "usd" }, line_item }];

test("Anthropic's cost CSV is in dollars, and rows that look alike all count", () => {
  const csv = `${ANTHROPIC_COST}
2026-01-15,Claude Sonnet 4.5,Default,ada,message,≤ 200k,output,1.25,1.25,token
2026-01-15,Claude Sonnet 4.5,Default,ada,message,≤ 200k,output,1.25,1.25,token
2026-01-17,--,Default,ada,--,--,--,0.03,,web_search`;
  expect(read(csv).file).toMatchObject({ provider: "Anthropic", kind: "cost", from: "2026-01-15", to: "2026-01-17" });
  expect(figures(csv)).toEqual([
    ["2026-01-15", "Claude Sonnet 4.5", 2.5],
    ["2026-01-17", "web search", 0.03],
  ]);
});

test("Anthropic's cost report is in cents, and a page that comes twice counts once", () => {
  const page = anthropicPage([{ amount: "123.450", currency: "USD", model: "claude-opus-4-5", cost_type: "tokens" }]);
  expect(figures([page, page, anthropicPage([], 16)])).toEqual([["2026-01-15", "claude-opus-4-5", near(1.2345)]]);
  expect(read([page, anthropicPage([], 16)]).file.to).toBe("2026-01-16");
  expect(read({ ...page, has_more: true }).file.warnings).toEqual([expect.stringContaining("more pages")]);
  expect(read([page, anthropicPage([{ amount: "5" }])]).error).toContain("comes again with other figures");
  const { results, ...bucket } = page.data[0];
  const analytics = { data: [{ ...bucket, cost: { amount: "250", currency: "USD" }, group: { model: "claude-x" } }] };
  expect(figures(analytics)).toEqual([["2026-01-15", "claude-x", 2.5]]);
});

// Sonnet 4.5, a million tokens of each: $3 + $3.75 + $6 + $0.30 + $15. Past 200k, input is $6 and output $22.50.
test("a day's tokens are priced by the export's context band and tier, not by their sum", () => {
  const row = (time, type, band, counts) =>
    `2026-01-15 ${time},claude-sonnet-4-5,ada,Default,${type},${band},${counts}`;
  const rows = [
    row("09:00", "standard", "≤ 200k", "1000000,1000000,1000000,0,0,0"),
    row("23:00", "standard", "≤ 200k", "0,0,0,1000000,1000000,10"),
    row("23:00", "standard", "200k - 1M", "100000,0,0,0,100000,0"),
    row("23:00", "batch", "≤ 200k", "1000000,0,0,0,0,0"),
  ];
  expect(figures([ANTHROPIC_USAGE, ...rows].join("\n")).map((line) => line[2])).toEqual([28.15, 2.85, 1.5].map(near));
  const result = {
    ...{ model: "claude-sonnet-4-5", uncached_input_tokens: 1e6, cache_read_input_tokens: 3e9, output_tokens: 1e6 },
    cache_creation: { ephemeral_5m_input_tokens: 1e6, ephemeral_1h_input_tokens: 1e6 },
    server_tool_use: { web_search_requests: 10 },
  };
  expect(figures(anthropicPage([result]))[0][2]).toEqual(near(927.85));
});

test("OpenAI's costs name a model in their line item, and an idle day is covered", () => {
  const csv = `start_time,end_time,amount_value,amount_currency,line_item
${START},${START + DAY},2.500000000000000000,usd,"priority | gpt-5-2025-08-07, cached input"
${START},${START + DAY},0E-6176,usd,"gpt-5-mini, output"
${START},${START + DAY},0.25,usd,web search tool calls
${START + DAY},${START + 2 * DAY},,,`;
  expect(read(csv).file).toMatchObject({ provider: "OpenAI", from: "2026-01-15", to: "2026-01-16" });
  expect(figures(csv)).toEqual([
    ["2026-01-15", "gpt-5-2025-08-07", 2.5],
    ["2026-01-15", "web search tool calls", 0.25],
  ]);
  expect(figures(openAiPage([START, START + DAY, dollars(7.125)]))).toEqual([["2026-01-15", null, 7.125]]);
});

// GPT-5: a million uncached at $1.25, two million cached at $0.125, and 100,000 of output at $10.
test("OpenAI's input tokens include the cached ones", () => {
  const csv = `start_time,end_time,num_model_requests,model,batch,input_tokens,output_tokens,input_cached_tokens
${START},${START + DAY},13.0,gpt-5-2025-08-07,False,3000000.0,100000.0,2000000.0`;
  expect(figures(csv)).toEqual([["2026-01-15", "gpt-5-2025-08-07", near(2.5)]]);
});

test("a day that hourly buckets cover only in part is left out", () => {
  const hours = [-1, 0, 23, 24].map((hour) => [START + hour * 3600, START + (hour + 1) * 3600, dollars(1)]);
  expect(figures(openAiPage(...hours))).toEqual([["2026-01-15", null, 2]]);
  expect(read(openAiPage(...hours)).file.warnings).toHaveLength(1);
});

test.each([
  '\uFEFFJanuary\r\n\r\nDate,Cost (USD)\r\n2026-01-15,"$1,234.50"\r\nTotal,1234.5',
  "Date;Amount\n15.01.2026;1.234,50",
  "day\tspend\n1/15/26\t1234.5",
  'date,cost\n"Jan 15, 2026 11:30 PM",1234.5',
  "date,cost\n2026-01-14T20:00:00-08:00,1234.5",
  "date,cost_cents\n15-Jan-26,123450",
  "date;cost\n2026-01-15;1.234\n2026-01-15;0,5",
  '[{"date": "2026-01-15", "cost": 1234.5}]',
])("a table of one's own is read as it was saved: %j", (table) => {
  expect(figures(table)).toEqual([["2026-01-15", null, 1234.5]]);
});

test.each([
  ["date,cost\n01/02/2026,1", 'line 2, "01/02/2026" could be day or month first'],
  ["date,cost\n2026-02-30,1", "is not a date"],
  ['date,cost\n2026-01-15,"1,234"', "could be a decimal or thousands"],
  ["date,cost\n2026-01-15,12 or so", "is not a number"],
  ["date,cost\n2026-01-15,", "has no cost"],
  [`${ANTHROPIC_USAGE}\n2026-01-15,claude-opus-4-5,ada,Default,standard,,,0,0,0,9,0`, "has no input or output count"],
  ["date,cost\n2026-01-15,#DIV/0!", "is not a number"],
  ["date,cost\n,5", "has no date"],
  ["date,cost\n2026-01-15,€5", "not in US dollars"],
  ["date,Cost (€)\n2026-01-15,5", "not in US dollars"],
  ["date,cost,currency\n2026-01-15,5,EUR", "is not US dollars"],
  ["date,cost\n2026-01-01,5\n2026-02-01,5", "a row for each month"],
  ["start_date,end_date,cost\n2026-01-01,2026-01-31,5", "runs past its UTC day"],
  ["date,model,cost\n2026-01-15,a,5\n2026-01-15,Total,5", "counted twice"],
  ["date,cost\n2027-01-15,5", "in the future"],
  [ANTHROPIC_COST, "holds no spend"],
  ['{"error": {"message": "invalid x-api-key"}}', "provider's error: invalid x-api-key"],
  ["name,age\nAda,36", "columns named date and cost"],
])("what cannot be read for certain is refused: %j", (table, message) => {
  expect(read(table).error).toContain(message);
});

test.each([
  ["Claude Haiku 3.5", "claude-3-5-haiku-20241022"],
  ["Claude 3.5 Sonnet 2024-10-22", "claude-3-5-sonnet-latest"],
  ["Claude Opus 4", "claude-opus-4-0"],
  ["Claude Opus 4.6", "claude-opus-4-6[1m]"],
  ["gpt-5.4-2026-03-05", "openai/gpt-5.4"],
])("%s is %s", (exported, logged) => {
  expect(sharedName(exported)).toBe(sharedName(logged));
  expect(sharedName(exported)).not.toBe(sharedName("claude-opus-4-1"));
});

test("a maker bills its own models, unless a cloud or a router served them", () => {
  const models = [
    "claude-opus-4-6",
    "us.anthropic.claude-opus-4-6-v1",
    "openrouter/anthropic/claude-opus-4.6",
    "gpt-5",
  ];
  expect(models.filter(billedBy("Anthropic", []))).toEqual(["claude-opus-4-6"]);
  expect(models.filter(billedBy("Azure", ["GPT-5"]))).toEqual(["gpt-5"]);
});

test("too much in one place hides no gap in another, and the causes add up", () => {
  const line = (day, model, usd, item = null) => ({ day, model, item, usd, group: null, key: null });
  const log = (day, model, costUsd) => ({ day, model, costUsd, unpricedCalls: Number(costUsd === null) });
  const { total, causes } = compareInvoice(
    ["1", "2", "3", "4"],
    [
      ...[line("1", "a", 10), line("1", "b", 4), line("1", null, 1, "web search"), line("1", null, 2, "storage")],
      ...[line("2", "a", 20), line("2", "c", 3), line("3", "a", 8), line("4", null, 7)],
    ],
    [log("1", "a", 16), log("2", "a", 15), log("2", "c", null), log("4", "a", 3), log("4", "d", 4)],
  );
  expect(total).toMatchObject({ invoiceUsd: 55, loggedUsd: 38, explainedUsd: 33, unexplainedUsd: 22, unbilledUsd: 5 });
  expect(causes.map(({ cause, usd }) => `${cause} ${usd}`)).toEqual([
    "no-logs 8",
    "fewer-calls 5",
    "other-model 4",
    "unpriced 3",
    "other-charge 2",
  ]);
});
