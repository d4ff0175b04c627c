import { skipBlank } from "./records";

const SAMPLE_BYTES = 65_536;

const NOT_JSON: [RegExp, string][] = [
  [/^%PDF/, "a PDF"],
  [/^(.PNG|\xff\xd8\xff|GIF8)/, "an image"],
  [/^(PK|.\x8b)/, "an archive"],
  [/^SQLite format/, "a SQLite database"],
  [/^(\xff\xfe|\xfe\xff)/, "UTF-16 text (save it as UTF-8)"],
  [/\0/, "binary data"],
  [/^</, "HTML or XML"],
  [/^(#+ |```)/, "Markdown"],
  [/^[\w" -]+([,;\t][\w" -]+)+\r?\n/, "a CSV table"],
];

const OTHER_JSON: [RegExp, string][] = [
  [/"schema_version":\s*"ATIF/, "an ATIF trajectory"],
  [
    /"(resourceSpans|instrumentationLibrarySpans|spanContext|span_id|spanID)":/,
    "OpenTelemetry spans without a call to a model",
  ],
  [/"projectHash":/, "a Gemini CLI session"],
  [/"(dotted_order|run_type)":/, "a LangSmith export without its runs' types"],
  [/"(parentObservationId|observations)":/, "a Langfuse export without its observations"],
  [/"(file-history-snapshot|leafUuid)"/, "a Claude Code log without any messages"],
  [/"request":\s*\{/, "a request log without a model's request and response on one line"],
];

function head(bytes: Uint8Array): string {
  const start = skipBlank(bytes, 0);
  return Buffer.from(bytes.subarray(start, start + SAMPLE_BYTES)).toString("latin1");
}

export function startsAsJson(bytes: Uint8Array): boolean {
  // The last choice is JSONL whose first line is damaged.
  return /^(\{|\[\s*([[\]{"]|[\d.]+\s*[,\]]|$)|[^\0\n]*\n\{")/.test(head(bytes));
}

/** What a file that no format reads seems to be, for the message that refuses it. */
export function looksLike(bytes: Uint8Array): string {
  const sample = head(bytes);
  const [signs, otherwise] = startsAsJson(bytes) ? [OTHER_JSON, "JSON of another kind"] : [NOT_JSON, "plain text"];
  return signs.find(([sign]) => sign.test(sample))?.[1] ?? otherwise;
}
