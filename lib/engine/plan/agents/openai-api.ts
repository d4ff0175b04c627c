import { defineAgent, jsonIn, setting } from "./agent";
import { type Connect, exported, ownKeyNote } from "./connect";
import { compactionLever } from "./levers";
import { IN_YOUR_CODE, sizedSummary, summarySizeNote, triggerTokens } from "./options";

const COMPACTIONS = [700, 500, 400, 320, 260, 220, 180, 150, 120, 100, 80, 70, 60, 50, 40, 30].map(
  (thousands) => `summary:trigger=${thousands * 1000},keep=0,cap=6000`,
);

const connect: Connect = ({ baseUrl, key, provider }) =>
  provider === "anthropic"
    ? null
    : exported({ OPENAI_BASE_URL: `${baseUrl}/v1`, OPENAI_API_KEY: key }, [
        "OpenAI’s SDKs read these, unless your code gives its own.",
        ownKeyNote("OPENAI_API_KEY"),
      ]);

/** As read in openai 6.49.0. */
export const openAiApi = defineAgent<object>({
  name: "OpenAI API",
  serves: ({ provider }) => provider === "OpenAI",
  connect,
  levers: [compactionLever(COMPACTIONS, IN_YOUR_CODE)],
  settings: {
    summary: setting(sizedSummary, (options, facts) => {
      const tokens = triggerTokens(options, facts);
      if (tokens === null) return null;
      return {
        part: { context_management: [{ type: "compaction", compact_threshold: tokens }] },
        notes: ["This needs the Responses API and a model that supports compaction.", summarySizeNote(options.cap)],
      };
    }),
  },
  remedies: {
    "standard-speed": { verified: IN_YOUR_CODE, change: () => ({ part: { service_tier: "default" } }) },
    "flex-tier": { verified: IN_YOUR_CODE, change: () => ({ part: { service_tier: "flex" } }) },
  },
  write: jsonIn(
    "The body of each Responses API request",
    "https://github.com/openai/openai-node/blob/master/src/resources/responses/responses.ts",
  ),
});
