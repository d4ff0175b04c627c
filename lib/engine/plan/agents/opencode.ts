import { z } from "zod";
import { defineAgent, jsonIn, setting } from "./agent";
import { type Connect, exported, versioned } from "./connect";
import { compactionLever, outputLever, pointsIn } from "./levers";
import {
  CHARS_NOTE,
  charLimit,
  charsOf,
  MODEL_NAME,
  PER_MODEL_NOTE,
  PRUNING_RISK,
  providerKey,
  summarySizeNote,
  tailedSummary,
  triggerTokens,
} from "./options";

const DEFAULT_BYTES = 51_200;
const RESERVED_TOKENS = 20_000;
/** The most that it asks any model for. */
const OUTPUT_TOKENS = 32_000;
/** Its own tools for reading and searching have limits that cannot be set. */
const CUT_TOOLS = "bash/webfetch";
/** 15,000 of its tokens, which are four characters each. */
const KEPT_CHARS = 60_000;

const compactAt = (tokens: number) =>
  `summary:trigger=${tokens},keepChars=${KEPT_CHARS},lag=true,excerpt=2000,keepPrunes=true`;
const limitAt = (chars: number) => `truncate:chars=${chars},only=${CUT_TOOLS},head=0,note=50,keepPrunes=true`;

// It prunes when a turn ends, sparing that turn and the one before. With the next request, that makes three.
const PRUNE = "mask:keep=0,keepTokens=40000,keepTurns=3,min=20000,spare=skill,rough=true";

/** Pruning can be switched on, but its sizes are fixed. */
const pruning = z.strictObject({
  keep: z.literal(0),
  every: z.literal(1),
  breakpoint: z.literal(false),
  keepTokens: z.literal(40_000),
  keepTurns: z.literal([2, 3]),
  min: z.literal(20_000),
  rough: z.boolean().optional(),
  spare: z.literal("skill").optional(),
});

/** Those that it knows by the same name as we do. */
const BUILT_IN = ["anthropic", "openai", "google", "openrouter", "deepseek"];

// The variable is merged over its files, and keeps the key out of a project's opencode.json.
const connect: Connect = (route) => {
  const { provider, model, key } = route;
  const options = { baseURL: versioned(route), apiKey: key };
  const config = BUILT_IN.includes(provider)
    ? { provider: { [provider]: { options } } }
    : {
        model: `turnweigh/${model}`,
        provider: { turnweigh: { npm: "@ai-sdk/openai-compatible", options, models: { [model]: {} } } },
      };
  return exported({ OPENCODE_CONFIG_CONTENT: JSON.stringify(config) }, [
    "If it is signed in to a subscription with this provider, first run opencode auth logout.",
  ]);
};

/** As read in opencode 1.19.5, and seen in its requests. */
export const opencode = defineAgent<object>({
  name: "opencode",
  serves: ({ format }) => format === "opencode",
  connect,
  levers: [
    { ...compactionLever(pointsIn({ most: 900_000, least: 40_000 }).map(compactAt)), perModel: true },
    outputLever("shell and web", { below: DEFAULT_BYTES }, limitAt),
    {
      id: "pruning",
      tier: 2,
      specs: [PRUNE],
      title: () => "Clear old tool results between turns.",
      risk: PRUNING_RISK,
      verified: true,
    },
  ],
  settings: {
    summary: setting(tailedSummary.extend({ keepChars: z.literal(KEPT_CHARS) }), (options, facts) => {
      const { model, windowTokens } = facts;
      const tokens = triggerTokens(options, facts);
      if (!model || !MODEL_NAME.test(model)) return null;
      if (tokens === null || tokens + OUTPUT_TOKENS > (windowTokens ?? Infinity)) return null;
      const limit = { context: tokens + OUTPUT_TOKENS, input: tokens + RESERVED_TOKENS, output: OUTPUT_TOKENS };
      return {
        part: {
          compaction: { reserved: RESERVED_TOKENS },
          provider: { [providerKey(facts)]: { models: { [model]: { limit } } } },
        },
        notes: [
          "opencode compacts at the model's input limit less the reserve. Claude has no such limit unless you give one, so the reserve alone would do nothing.",
          PER_MODEL_NOTE,
          summarySizeNote(options.cap),
        ],
      };
    }),
    mask: setting(pruning, () => ({
      part: { compaction: { prune: true } },
      notes: ["It prunes in the background when a turn ends, so never under opencode run, which exits first."],
    })),
    truncate: setting(charLimit.extend({ only: z.literal(CUT_TOOLS).optional() }), (options) => ({
      part: { tool_output: { max_bytes: charsOf(options) } },
      notes: [
        "opencode keeps the end of a command's output and saves all of it to a file. It cuts MCP results too, but not files that it reads.",
        options.chars === undefined && CHARS_NOTE,
      ],
    })),
  },
  write: jsonIn("opencode.json", "https://github.com/anomalyco/opencode"),
});
