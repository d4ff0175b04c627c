import { fieldsIn } from "@/lib/engine/importers/fields";
import type { Draft } from "@/lib/engine/trace/builder";
import type { Dialect } from "./dialects/dialect";
import { isGeminiCliAside } from "./dialects/gemini-cli";
import type { History } from "./history";

const TITLE_PROMPT = "You are a title generator";

/** The line with which Claude Code opens its system prompt. The provider keeps it from the model and the cache. */
export const isAttribution = ({ kind, text }: Draft) =>
  kind === "system" && text.startsWith("x-anthropic-billing-header:");

/**
 * A request that an agent makes for itself: a probe of its key or its quota, opencode's for a title, Gemini CLI's
 * checks, or any that Claude Code starts without its own tools. No strategy edits one, and such calls alone are no
 * conversation.
 */
export function isSideCall({ dialect, body, pieces }: History<Dialect>): boolean {
  if (isGeminiCliAside(body)) return true;
  if (pieces.at(-1)?.step !== 0) return false;
  if (dialect.asked(body).limit === 1) return true;
  if (pieces.some(({ draft }) => draft.kind === "system" && draft.text.startsWith(TITLE_PROMPT))) return true;
  return pieces.some(({ draft }) => isAttribution(draft)) && !fieldsIn(body.tools).some((tool) => tool.input_schema);
}
