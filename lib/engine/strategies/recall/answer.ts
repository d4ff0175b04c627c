import { z } from "zod";
import { recallIdOf } from "./tool";

/** About 10,000 tokens, so that a recall cannot fill the room that the strategy made. */
const PART_CHARS = 40_000;
const RECALLS_IN_A_REPLY = 8;
/** After so many replies in a row that only recall, the tool is taken away for one call. */
export const RECALL_ROUNDS = 6;

const question = z.object({ id: z.coerce.string().trim(), part: z.coerce.number().int().nullish() });

/** A part never ends inside a character. */
const edgeAt = (text: string, at: number) => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at);

function partOf(text: string, part: number): string {
  const parts = Math.ceil(text.length / PART_CHARS);
  if (parts <= 1) return text;
  if (part < 1 || part > parts) return `This result has parts 1 to ${parts}.`;
  const piece = text.slice(edgeAt(text, (part - 1) * PART_CHARS), edgeAt(text, part * PART_CHARS));
  return `[Part ${part} of ${parts}]\n${piece}`;
}

/** Answers the recalls of one reply, given as their arguments, from the original texts of the results before it. */
export function answerRecalls(inputs: readonly unknown[], results: readonly string[]): string[] {
  return answerFrom(inputs, new Map(results.map((text) => [recallIdOf(text), text])));
}

/** The same, from texts by their recall id. */
export function answerFrom(inputs: readonly unknown[], texts: ReadonlyMap<string, string>): string[] {
  return inputs.map((input, index) => {
    if (index >= RECALLS_IN_A_REPLY) return `Not answered: recall at most ${RECALLS_IN_A_REPLY} results at once.`;
    const { data } = question.safeParse(input);
    if (!data) return 'Give the recall id as "id", and a whole number as "part" if you need one.';
    const text = texts.get(data.id);
    if (text !== undefined) return partOf(text, data.part ?? 1);
    return "No result in this conversation has that recall id. Copy it exactly, or run the original tool again.";
  });
}
