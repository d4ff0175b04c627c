import { parts } from "@/lib/engine/importers/dialects/shared";
import type { Fields } from "@/lib/engine/importers/fields";

const ANSWER = { role: "assistant", content: "Understood." };
const PROMPT = { role: "user", content: "Go on." };

const isInstruction = (message: Fields | undefined) => message?.role === "system" && parts(message.content).length > 0;

/** It sets the effort, or adds or removes a tool, for the rest of the conversation. */
export const isDirective = ({ role, content, output_config }: Fields) =>
  role === "system" && (output_config !== undefined || parts(content).some(({ type }) => type && type !== "text"));

/**
 * Anthropic takes a system message only after the user's and before the model's. Where an edit leaves it another
 * neighbour, a short message goes in between: moving it would lose the cache of all from there on.
 */
export function withSystemInPlace(messages: readonly Fields[]): Fields[] {
  const placed: Fields[] = [];
  let speaker: unknown;
  let isInstructed = false;
  for (const message of messages) {
    if (isInstructed && message.role === "user") placed.push(ANSWER);
    if (isInstruction(message) && speaker !== "user") {
      placed.push(PROMPT);
      speaker = "user";
    }
    placed.push(message);
    if (message.role !== "system") speaker = message.role;
    isInstructed = message.role === "system" && (isInstructed || isInstruction(message));
  }
  return placed;
}
