import { ImportError } from "@/lib/engine/importers/error";
import type { Fields } from "@/lib/engine/importers/fields";
import { plainName } from "../table";

/** One statement about a trace. The first of its keys that is given finds the trace. */
export interface OutcomeRow {
  /** Its place in its file, for messages. */
  where: string;
  traceId?: string;
  sessionId?: string;
  /** The ids of a model's replies. Where none is found, `text` is tried. */
  responseIds?: string[];
  /** A passage of the request with which the trace opens. */
  text?: string;
  /** The last of the keys. Beside another one, it is a value to attach. Null takes back what was attached. */
  taskId?: string | null;
  outcome?: number | null;
  /** It applies only to traces with these. */
  tags?: Record<string, string>;
}

/** By their plain names. Of several, the first here is read. */
const COLUMNS = {
  traceId: ["traceid"],
  sessionId: ["sessionid"],
  responseId: ["responseid"],
  text: ["problemstatement", "tasktext", "text"],
  taskId: ["taskid", "instanceid", "task"],
  outcome: ["outcome", "resolved", "solved", "reward", "score", "success", "passed", "result"],
};

const TAG_COLUMNS = ["experiment", "arm", "trial"];

const WORDS = new Map([
  ...["true", "yes", "pass", "passed", "solved", "resolved", "success"].map((word) => [word, 1] as const),
  ...["false", "no", "fail", "failed", "not solved", "unsolved", "unresolved", "failure", "error"].map(
    (word) => [word, 0] as const,
  ),
  ...["unknown", "n/a", "na", "#n/a", "nan", "null", "none", "-"].map((word) => [word, undefined] as const),
]);

export const KNOWN_COLUMNS = [...Object.values(COLUMNS).flat(), ...TAG_COLUMNS];

export const COLUMNS_NEEDED = "task_id and outcome, or one of them with trace_id, session_id, response_id or text";

/** Whether these names say both which trace is meant and what to attach to it. */
export function hasColumns(names: readonly string[]): boolean {
  const has = (column: keyof typeof COLUMNS) => names.some((name) => COLUMNS[column].includes(plainName(name)));
  const hasKey = has("traceId") || has("sessionId") || has("responseId") || has("text");
  return hasKey ? has("taskId") || has("outcome") : has("taskId") && has("outcome");
}

/** Undefined where the result is not known. */
export function outcomeOf(value: unknown, where: string): number | undefined {
  const written = (typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? ""))
    .trim()
    .toLowerCase();
  if (written === "" || WORDS.has(written)) return WORDS.get(written);
  // No outcome reaches a thousand, so a comma can only be a decimal one.
  const [, digits, percent] = /^\+?([\d.,]+(?:e[+-]?\d+)?)\s*(%)?$/.exec(written) ?? [];
  const score = Number(digits?.replace(",", ".")) / (percent ? 100 : 1);
  if (score >= 0 && score <= 1) return score;
  throw new ImportError(
    "malformed",
    `The outcome at ${where} is "${written.slice(0, 40)}". Write a number from 0 to 1, a percentage, true or false, or leave it empty.`,
  );
}

export function toRow(record: Fields, where: string): OutcomeRow {
  const cells = new Map(Object.entries(record).map(([name, value]) => [plainName(name), value]));
  const cell = (names: string[]) => cells.get(names.find((name) => cells.has(name)) ?? "");
  const textIn = (names: string[]) => {
    const value = cell(names);
    return typeof value === "string" || typeof value === "number" ? String(value).trim() || undefined : undefined;
  };
  const responseId = textIn(COLUMNS.responseId);
  return {
    where,
    traceId: textIn(COLUMNS.traceId)?.toLowerCase(),
    sessionId: textIn(COLUMNS.sessionId),
    responseIds: responseId === undefined ? undefined : [responseId],
    text: textIn(COLUMNS.text),
    taskId: textIn(COLUMNS.taskId),
    outcome: outcomeOf(cell(COLUMNS.outcome), where),
    tags: Object.fromEntries(TAG_COLUMNS.flatMap((name) => (textIn([name]) ? [[name, String(textIn([name]))]] : []))),
  };
}
