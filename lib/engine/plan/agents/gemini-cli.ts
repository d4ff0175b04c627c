import { z } from "zod";
import { formatCount } from "@/lib/engine/format";
import { defineAgent, jsonIn, setting } from "./agent";
import { type Connect, exported, ownKeyNote } from "./connect";
import { compactionLever, outputLever, pointsIn } from "./levers";
import { CHARS_NOTE, charLimit, charsOf, summarySizeNote, tailedSummary, triggerTokens } from "./options";

/** It takes this to be the window of every Gemini model. */
const WINDOW_TOKENS = 1_048_576;
const DEFAULT_CHARS = 40_000;
const KEPT_SHARE = 0.3;
const SHELL = "run_shell_command";
const CUT_TOOLS = `${SHELL}/mcp_*`;

// Its request has a system prompt of its own, which misses the cache, and a second one checks what the first wrote.
const compactAt = (tokens: number) =>
  `summary:trigger=${tokens},keepShare=${KEPT_SHARE},wholeTurns=true,lag=true,uncached=true,passes=2,older=true,keepPrunes=true`;
const limitAt = (chars: number) => `truncate:chars=${chars},only=${CUT_TOOLS},head=0.2,note=80,keepPrunes=true`;

const OWN_PRUNING =
  "Gemini CLI also shortens old results by itself, from about 256 KB of history. That cannot be set: it ignores the documented contextManagement.tools.outputMasking.";

const connect: Connect = ({ baseUrl, key, provider }) =>
  provider === "google"
    ? exported({ GOOGLE_GEMINI_BASE_URL: baseUrl, GEMINI_API_KEY: key }, [
        "Then run /auth and choose the Gemini API key. Signed in with Google, or on Vertex AI, it ignores these.",
        ownKeyNote("GEMINI_API_KEY"),
      ])
    : null;

/** As read in @google/gemini-cli 0.72.0, and seen in its requests. */
export const geminiCli = defineAgent<object>({
  name: "Gemini CLI",
  serves: ({ format }) => format === "gemini-cli",
  connect,
  levers: [
    compactionLever(pointsIn({ most: 450_000, least: 40_000 }).map(compactAt)),
    outputLever("shell and MCP", { below: DEFAULT_CHARS }, limitAt),
  ],
  settings: {
    summary: setting(
      tailedSummary.extend({ keepShare: z.literal(KEPT_SHARE), passes: z.literal(2), older: z.boolean().optional() }),
      (options, facts) => {
        const tokens = triggerTokens(options, { ...facts, windowTokens: WINDOW_TOKENS });
        if (tokens === null || tokens >= WINDOW_TOKENS) return null;
        return {
          part: { model: { compressionThreshold: Number((tokens / WINDOW_TOKENS).toPrecision(3)) } },
          notes: [
            `This is a share of ${formatCount(WINDOW_TOKENS)} tokens. Gemini CLI summarises only whole turns, and in a later turn that passes the threshold alone, it summarises again at every step.`,
            summarySizeNote(options.cap),
          ],
        };
      },
    ),
    truncate: setting(charLimit.extend({ only: z.enum([SHELL, CUT_TOOLS]) }), (options) =>
      charsOf(options) > DEFAULT_CHARS
        ? null
        : {
            part: { tools: { truncateToolOutputThreshold: charsOf(options) } },
            notes: [
              "Gemini CLI keeps a fifth from the start and the rest from the end, and saves all of it to a file.",
              OWN_PRUNING,
              options.chars === undefined && CHARS_NOTE,
            ],
          },
    ),
  },
  write: jsonIn(
    "~/.gemini/settings.json",
    "https://github.com/google-gemini/gemini-cli/blob/main/docs/reference/configuration.md",
  ),
});
