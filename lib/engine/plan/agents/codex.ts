import { z } from "zod";
import { tokensText } from "@/lib/engine/strategies/options";
import type { JsonObject } from "@/lib/engine/strategies/types";
import { defineAgent, setting, toJson } from "./agent";
import type { Connect } from "./connect";
import { boldIfShort, compactionLever } from "./levers";
import { CHARS_PER_TOKEN, OUTPUT_LIMIT_RISK, sizedSummary, summarySizeNote, triggerTokens } from "./options";
import { CODEX_PRICING } from "./pricing-remedies";
import { CODEX_UNUSED } from "./unused-remedies";

/** Codex lowers a higher threshold to this share of the window. */
const MAX_SHARE = 0.9;
/** The user's newest messages stay word for word: so many tokens where OpenAI compacts, and where Codex itself does. */
const KEPT_USER_TOKENS = { remote: 64_000, local: 20_000 };

const LIMITS = [
  700, 550, 450, 380, 320, 260, 230, 220, 210, 200, 190, 180, 170, 160, 150, 135, 120, 110, 100, 90, 80, 70, 60, 50,
];

const compactAt = (thousands: number) =>
  `summary:trigger=${thousands * 1000},keep=0,cap=4000,keepUser=${KEPT_USER_TOKENS.remote},own=true`;
// Its tokens are four bytes each. The shell's tools cut at the limit, and the history cuts the others a fifth above it.
const limitAt = (tokens: number) =>
  `truncate:chars=${tokens * CHARS_PER_TOKEN},note=50,margin=0.2,exact=exec_command/write_stdin`;

const compaction = sizedSummary.extend({ keepUser: z.literal(Object.values(KEPT_USER_TOKENS)).optional() });

const outputLimit = z.strictObject({
  tokens: z.number(),
  chars: z.number().optional(),
  note: z.number().optional(),
  margin: z.literal(0.2).optional(),
  exact: z.string().optional(),
});

/** A value on one line. JSON's strings and numbers are TOML's too. */
function toToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toToml).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{ ${Object.entries(value)
    .map(([key, inner]) => `${key} = ${toToml(inner)}`)
    .join(", ")} }`;
}

const CONFIG = "~/.codex/config.toml, above the first [table]";

const connect: Connect = ({ baseUrl, key, provider }) => {
  if (provider === "anthropic" || provider === "google") return null;
  // Codex has the provider compact only under this name.
  const name = provider === "openai" ? "OpenAI" : "Turnweigh";
  const gateway = { name, base_url: `${baseUrl}/v1`, experimental_bearer_token: key };
  return {
    file: CONFIG,
    text: `model_provider = "turnweigh"\nmodel_providers.turnweigh = ${toToml(gateway)}`,
    undo: 'model_provider = "openai"',
    notes: ["Replace any model_provider line that is there, and do the same to undo it."],
  };
};

/** As read in its repository, and seen in the requests of Codex 0.177.4. */
export const codex = defineAgent<JsonObject>({
  name: "Codex",
  serves: ({ format }) => format === "codex",
  connect,
  levers: [
    compactionLever(LIMITS.map(compactAt)),
    {
      id: "tool-output",
      tier: 2,
      specs: [8000, 6000, 5000, 4000, 3000, 2500, 2000, 1500, 1000].map(limitAt),
      title: ({ settings }) => `Cut tool output to ${tokensText(Number(settings.tool_output_token_limit))}.`,
      risk: OUTPUT_LIMIT_RISK,
      verified: true,
      from: boldIfShort,
    },
  ],
  settings: {
    summary: setting(compaction, (options, facts) => {
      const tokens = triggerTokens(options, facts);
      if (tokens === null || tokens > Math.round(MAX_SHARE * (facts.windowTokens ?? Infinity))) return null;
      return {
        part: { model_auto_compact_token_limit: tokens },
        notes: [
          summarySizeNote(options.cap, options.own),
          !options.keepUser && "Codex also keeps your latest messages, which this simulation drops.",
        ],
      };
    }),
    truncate: setting(outputLimit, ({ tokens, chars = tokens * CHARS_PER_TOKEN }) => ({
      part: { tool_output_token_limit: Math.round(chars / CHARS_PER_TOKEN) },
    })),
  },
  remedies: { ...CODEX_PRICING, ...CODEX_UNUSED },
  write: (parts) => ({
    where: CONFIG,
    text: Object.entries(JSON.parse(toJson(parts)))
      .map(([key, value]) => `${key} = ${toToml(value)}`)
      .join("\n"),
    source: "https://github.com/openai/codex/blob/main/codex-rs/core/config.schema.json",
  }),
});
