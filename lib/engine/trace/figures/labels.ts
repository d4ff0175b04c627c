import type { Trace } from "../types";

// What a trace is called and labelled, less whatever quotes it.

/** Why a line was left out can quote it. */
const DAMAGE =
  /\b(Line \d+)(?::| is not valid JSON:).*?(?=\. That record was left out, so a call may be missing\.$|\.$)/s;

/** After the number of its calls, a gateway's warning quotes a provider or a model. */
const DETAIL = /(?<=\. \([\d,]+ calls?\)) .*/s;

export const warningWithoutText = (warning: string) => warning.replace(DAMAGE, "$1 is damaged").replace(DETAIL, "");

/** Invalid JSON is described in the parser's words, and a value that a format refuses is quoted. */
export const quotesLog = (warning: string) => /\bLine \d+: /.test(warning) || DETAIL.test(warning);

export const nameWithoutText = (id: string) => `Conversation ${id.slice(-8)}`;

/** Langfuse's name for a trace is a title. */
export function tagsWithoutText({ format, tags }: Pick<Trace, "format" | "tags">): Trace["tags"] {
  return Object.fromEntries(Object.entries(tags).filter(([name]) => name !== "name" || format !== "langfuse"));
}
