import { z } from "zod";
import { tokensText } from "@/lib/engine/strategies/options";
import { defineAgent, setting, toJson } from "./agent";
import { type Connect, exported, ownKeyNote, servesMessages } from "./connect";
import { lifetimeLever } from "./levers";
import {
  COMPACTION_RISK,
  compactionTitle,
  IN_YOUR_CODE,
  lifetime,
  PRUNING_RISK,
  sizedSummary,
  summarySizeNote,
  triggerTokens,
} from "./options";

const LEAST_COMPACTION_TOKENS = 50_000;

const clearing = z.strictObject({
  keep: z.number().min(1),
  every: z.literal(1),
  breakpoint: z.literal(false),
  trigger: z.number(),
  min: z.number().optional(),
  spare: z.string().optional(),
});

const inputTokens = (value: number) => ({ type: "input_tokens", value });

const compactAt = (trigger: number) => `summary:trigger=${trigger},keep=0,cap=4000`;
const clearAt = (trigger: number) => [10, 3].map((keep) => `mask:keep=${keep},trigger=${trigger},min=${trigger / 4}`);

type Part = { edit: object; beta: string } | { cache_control: object } | { speed: string };

const connect: Connect = ({ baseUrl, key, provider }) =>
  servesMessages(provider)
    ? exported({ ANTHROPIC_BASE_URL: baseUrl, ANTHROPIC_API_KEY: key }, [
        "Anthropic’s SDKs read these, unless your code gives its own.",
        ownKeyNote("ANTHROPIC_API_KEY"),
      ])
    : null;

/** As read in @anthropic-ai/sdk 1.25.0. */
export const anthropicApi = defineAgent<Part>({
  name: "Anthropic API",
  serves: ({ provider }) => provider === "Anthropic",
  connect,
  levers: [
    lifetimeLever(IN_YOUR_CODE),
    {
      id: "compaction",
      tier: 2,
      specs: [800, 600, 500, 400, 350, 300, 250, 200, 175, 150, 125, 100, 85, 70, 60, 50].map((k) =>
        compactAt(k * 1000),
      ),
      title: ({ options }) => compactionTitle(options.trigger),
      risk: COMPACTION_RISK,
      verified: IN_YOUR_CODE,
    },
    {
      id: "clearing",
      tier: 2,
      specs: [200_000, 100_000, 60_000, 40_000, 20_000].flatMap(clearAt),
      title: ({ options }) =>
        `Clear all but the last ${options.keep} tool results at ${tokensText(Number(options.trigger))}.`,
      risk: PRUNING_RISK,
      verified: IN_YOUR_CODE,
    },
  ],
  settings: {
    mask: setting(clearing, ({ keep, trigger, min, spare }) => ({
      part: {
        beta: "context-management-2025-06-27",
        edit: {
          type: "clear_tool_uses_20250919",
          trigger: inputTokens(trigger),
          keep: { type: "tool_uses", value: keep },
          clear_at_least: min ? inputTokens(min) : undefined,
          exclude_tools: spare?.split("/"),
        },
      },
      notes: ["The server decides when to clear, and each time writes the cache again, so check the usage it reports."],
    })),
    summary: setting(sizedSummary, (options, facts) => {
      const tokens = triggerTokens(options, facts);
      if (tokens === null || tokens < LEAST_COMPACTION_TOKENS) return null;
      return {
        part: { beta: "compact-2026-01-12", edit: { type: "compact_20260112", trigger: inputTokens(tokens) } },
        notes: [
          "Compaction needs a model that supports it, and each reply must be sent back whole.",
          summarySizeNote(options.cap),
        ],
      };
    }),
    cache: setting(lifetime, ({ ttl }) => ({
      part: { cache_control: { type: "ephemeral", ttl } },
      notes: ["Give any cache_control markers of your own the same ttl."],
    })),
  },
  remedies: { "standard-speed": { verified: IN_YOUR_CODE, change: () => ({ part: { speed: "standard" } }) } },
  write(parts) {
    const edits = parts.filter((part) => "edit" in part);
    const fields = parts.filter((part) => !("edit" in part));
    const where = "The body of each Messages API request";
    const docs = "https://platform.claude.com/docs/en/build-with-claude";
    if (edits.length === 0) return { where, text: toJson(fields), source: `${docs}/prompt-caching` };
    const betas = edits.map(({ beta }) => beta).join(",");
    const text = toJson([{ context_management: { edits: edits.map(({ edit }) => edit) } }, ...fields]);
    return {
      where: `${where}, with the header anthropic-beta: ${betas}`,
      text,
      settings: JSON.parse(text),
      source: `${docs}/${betas.startsWith("compact") ? "compaction" : "context-editing"}`,
    };
  },
});
