import { joinText } from "@/lib/engine/importers/dialects/shared";
import { type Fields, fields, fieldsIn } from "@/lib/engine/importers/fields";

/** A field of each JSON answer that it asks for: to choose a model, spot a loop, go on or mend an edit. */
const ANSWERS = [
  "complexity_score",
  "model_choice",
  "unproductive_state_analysis",
  "next_speaker",
  "noChangesRequired",
  "corrected_string_escaping",
];

/** A call that Gemini CLI makes for itself. Its web searches have the agent's instructions, and none of its functions. */
export function isGeminiCliAside({ generationConfig, systemInstruction, tools }: Fields): boolean {
  if (fieldsIn(tools).some((tool) => tool.functionDeclarations)) return false;
  const asked = fields(fields(fields(generationConfig).responseJsonSchema).properties);
  return (
    ANSWERS.some((name) => name in asked) || joinText(fields(systemInstruction).parts).startsWith("You are Gemini CLI")
  );
}
