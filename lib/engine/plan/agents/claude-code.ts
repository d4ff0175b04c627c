import { z } from "zod";
import { formatCount } from "@/lib/engine/format";
import { tokensText } from "@/lib/engine/strategies/options";
import { type Change, defineAgent, jsonIn, setting } from "./agent";
import { type Connect, exported, servesMessages } from "./connect";
import { boldIfShort, lifetimeLever } from "./levers";
import {
  CHARS_NOTE,
  CHARS_PER_TOKEN,
  COMPACTION_RISK,
  compactionTitle,
  LIFETIME_RISK,
  lifetimeTitle,
  OUTPUT_LIMIT_RISK,
  sizedSummary,
  summarySizeNote,
  triggerTokens,
} from "./options";
import { CLAUDE_CODE_PRICING } from "./pricing-remedies";
import { CLAUDE_CODE_UNUSED } from "./unused-remedies";

/** It compacts this far below its window. That is observed, and not documented. */
const RESERVE_TOKENS = 33_000;
const WINDOW_TOKENS = { least: 100_000, most: 1_000_000 };
/** The least that it accepts, and its default. A recording does not hold what a higher limit would let through. */
const BASH_CHARS = { least: 4000, most: 30_000 };
/** Older versions used the whole window. */
const DEFAULT_WINDOW_TOKENS = 400_000;
const NEW_DEFAULT = `From Opus 4.7 on, version 2.1.358 has a window of ${tokensText(DEFAULT_WINDOW_TOKENS)} by default`;
const DEFAULT_MCP_TOKENS = 25_000;

const WINDOWS = [
  900, 800, 700, 600, 550, 500, 450, 425, 400, 380, 360, 330, 300, 270, 250, 225, 200, 190, 180, 170, 160, 150, 140,
  130, 120, 110, 100,
];

// It keeps the newest step, and names the last five files; older versions put their text back, about 10k tokens.
// No earlier message of the user's is kept: the summary is asked to list them. Real ones took 1.6k to 5.4k tokens.
const compactAt = (thousands: number) =>
  `summary:trigger=${thousands * 1000 - RESERVE_TOKENS},keep=1,cap=4000,attach=600,own=true`;
const bashLimit = (chars: number) => `truncate:chars=${chars},only=Bash,preview=2000,errors=Exit code,note=90`;
const mcpLimit = (tokens: number) => `truncate:chars=${tokens * CHARS_PER_TOKEN},only=mcp__*,preview=0,note=400`;

const ttl = z.enum(["5m", "1h", "recorded"]);
const lifetimes = z.strictObject({ ttl, subagents: ttl.optional() });

const outputLimit = z.strictObject({
  tokens: z.number(),
  only: z.enum(["Bash", "mcp__*"]),
  chars: z.number().optional(),
  preview: z.number().optional(),
  errors: z.string().optional(),
  note: z.number().optional(),
});

function limitOutput({ tokens, only, chars, preview }: z.output<typeof outputLimit>): Change<object> | null {
  const limit = chars ?? tokens * CHARS_PER_TOKEN;
  if (only !== "Bash") {
    if (limit > DEFAULT_MCP_TOKENS * CHARS_PER_TOKEN) return null;
    return {
      part: { env: { MAX_MCP_OUTPUT_TOKENS: String(Math.round(limit / CHARS_PER_TOKEN)) } },
      notes: ["A longer result is saved to a file, and the agent gets none of it but the path."],
    };
  }
  if (limit < BASH_CHARS.least || limit > BASH_CHARS.most) return null;
  return {
    part: { bashOutputMaxChars: limit },
    notes: [
      "A successful command's longer output is saved to a file, and the agent gets its first 2 KB and the path.",
      preview === undefined && "This simulation keeps both ends instead.",
      chars === undefined && CHARS_NOTE,
    ],
  };
}

// A token outranks a login and an API key, and needs no approval. _CLAUDE_CODE_ASSUME_FIRST_PARTY_BASE_URL is left
// out: with it, the system prompt changes on every request, which only Anthropic's own cache overlooks.
const connect: Connect = ({ baseUrl, key, provider }) => {
  if (!servesMessages(provider)) return null;
  const lines = exported({ ANTHROPIC_BASE_URL: baseUrl, ANTHROPIC_AUTH_TOKEN: key }, [
    "The same variables under env in ~/.claude/settings.json override these. /status shows the base URL in use.",
    "Version 2.1.358 keeps its context window behind a gateway. In an older one, compare /context before and after.",
  ]);
  if (provider !== "anthropic") return lines;
  // Older versions load every tool in full behind another address, which would raise the bill of every variant.
  return { ...lines, text: `${lines.text}\nexport ENABLE_TOOL_SEARCH="\${ENABLE_TOOL_SEARCH:-true}"` };
};

/** As read in @anthropic-ai/claude-agent-sdk 0.3.358, and seen in the requests of Claude Code 2.1.358. */
export const claudeCode = defineAgent<object>({
  name: "Claude Code",
  serves: ({ format }) => format === "claude-code",
  connect,
  levers: [
    lifetimeLever(true, (ttl) => `cache:ttl=${ttl},subagents=recorded`),
    {
      id: "subagent-cache-lifetime",
      tier: 1,
      specs: ["5m", "1h"].map((ttl) => `cache:ttl=recorded,subagents=${ttl}`),
      title: ({ options }) => lifetimeTitle(options.subagents, "sub-agents'"),
      risk: LIFETIME_RISK,
      verified: true,
    },
    {
      id: "compaction",
      tier: 2,
      specs: WINDOWS.map(compactAt),
      reserveTokens: RESERVE_TOKENS,
      newDefault: { spec: compactAt(DEFAULT_WINDOW_TOKENS / 1000), text: NEW_DEFAULT },
      title: ({ settings }) => compactionTitle(settings.autoCompactWindow),
      risk: COMPACTION_RISK,
      verified: true,
    },
    {
      id: "shell-output",
      tier: 2,
      specs: [20_000, 15_000, 10_000, 8000, 6000, 4000].map(bashLimit),
      title: ({ options }) =>
        `Send only a preview of shell output over ${formatCount(Number(options.chars))} characters.`,
      risk: OUTPUT_LIMIT_RISK,
      verified: true,
      from: boldIfShort,
    },
    {
      id: "mcp-output",
      tier: 2,
      specs: [10_000, 7000, 5000].map(mcpLimit),
      title: ({ options }) => `Save MCP results over ${tokensText(Number(options.chars) / CHARS_PER_TOKEN)} to a file.`,
      risk: "The agent is told to read such a file in parts, and saves nothing if it reads it all.",
      verified: true,
      from: () => "bold",
    },
  ],
  settings: {
    summary: setting(sizedSummary.extend({ cap: z.number().min(4000), keep: z.literal([0, 1]) }), (options, facts) => {
      const autoCompactWindow = (triggerTokens(options, facts) ?? Infinity) + RESERVE_TOKENS;
      const most = Math.min(WINDOW_TOKENS.most, facts.windowTokens ?? Infinity);
      if (autoCompactWindow < WINDOW_TOKENS.least || autoCompactWindow > most) return null;
      return {
        part: { autoCompactWindow },
        notes: [
          `Claude Code compacts about ${formatCount(RESERVE_TOKENS)} tokens below this window, in sub-agents too.`,
          "Remove any autoCompactWindow under modelSettings, where /autocompact saves it, and unset CLAUDE_CODE_AUTO_COMPACT_WINDOW: both override this.",
          autoCompactWindow >= DEFAULT_WINDOW_TOKENS && `${NEW_DEFAULT}, so updating it may save as much.`,
          summarySizeNote(options.cap, options.own),
        ],
      };
    }),
    truncate: setting(outputLimit, limitOutput),
    cache: setting(lifetimes, ({ ttl, subagents = ttl }, { provider, longCacheLifetime }) => {
      if (provider !== "Anthropic") return null;
      return {
        part: {
          ...(ttl !== "recorded" && { promptCacheTtl: ttl }),
          ...(subagents !== "recorded" && { subagentPromptCacheTtl: subagents }),
        },
        notes: [
          longCacheLifetime &&
            "The one-hour cache in these traces is the default on a subscription, which is not billed by the token.",
        ],
      };
    }),
  },
  remedies: { ...CLAUDE_CODE_PRICING, ...CLAUDE_CODE_UNUSED },
  write: jsonIn("~/.claude/settings.json", "https://code.claude.com/docs/en/settings"),
});
