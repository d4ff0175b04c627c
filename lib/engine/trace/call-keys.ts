import { hash } from "node:crypto";
import { charsOf } from "./content/block";
import type { Call, NestedCall, Thread, Trace } from "./types";
import { promptTokens } from "./usage";

/**
 * The formats whose calls can be copied into another log, and what a copy keeps: the call's id, or only its time and
 * counts. Elsewhere, equal calls can be a coincidence, as can those without an id in a benchmark's parallel trials.
 */
const COPIES_KEEP = new Map<string, "id" | "id alone" | "time">([
  ["claude-code", "id"],
  ["codex", "id"],
  ["openhands", "id alone"],
  ["atif", "id alone"],
  ["pi", "time"],
  ["opencode", "time"],
  ["gemini-cli", "id alone"],
]);

/** 96 bits: no collision among billions. */
export const digest = (text: string) => hash("sha256", text, "base64url").slice(0, 16);

export function fingerprint(...values: unknown[]): string {
  return digest(JSON.stringify(values));
}

/** A relay can give every reply the same id. The time tells such calls apart, and a copy keeps it. */
export function datedId(id: string, at: number | null): string {
  return `${id} @${at}`;
}

/** Stays the same when a log grows to show that its ids are not unique. */
export function callMark({ id, at, usage }: Pick<Call, "id" | "at" | "usage">): string {
  return fingerprint(id?.replace(/ @\w+$/, "") ?? at, usage && promptTokens(usage));
}

export function callKey({ format }: Trace, { blocks }: Thread, { id, model, at, usage, wrote }: Call): string | null {
  const kept = COPIES_KEEP.get(format);
  const prompt = usage && promptTokens(usage);
  if (kept === "time") return at === null ? null : fingerprint(format, at, model, prompt, usage?.output);
  if (!kept || (kept === "id alone" ? id : (id ?? at)) === null) return null;
  // By length, so that a copy without text has the same key.
  return fingerprint(format, id ?? [at, wrote.map((block) => blocks[block] && charsOf(blocks[block]))], prompt);
}

/** The key that the same call has in a thread. */
export function nestedKey({ format }: Trace, { id, model, at, usage }: NestedCall): string | null {
  const kept = COPIES_KEEP.get(format);
  if (!kept || (kept === "id alone" ? id : (id ?? at)) === null) return null;
  if (kept !== "time" && id !== null) return fingerprint(format, id, promptTokens(usage));
  return at === null ? null : fingerprint(format, at, model, promptTokens(usage), usage.output);
}

/** Whether the keys of a thread's calls can be made only from its blocks. */
export function keysNeedText({ format }: Trace, { calls }: Thread): boolean {
  return COPIES_KEEP.get(format) === "id" && calls.some(({ id }) => id === null);
}
