import { formatCount } from "@/lib/engine/format";
import { entryOf } from "@/lib/engine/lists";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import { type Opening, squeezed } from "./opening";
import type { OutcomeRow } from "./rows";

export interface Candidate extends Partial<Opening> {
  id: string;
  sessionId: string | null;
  taskId: string | null;
  tags: Record<string, string>;
}

/** Undefined leaves a value as it is, and null takes back what was attached. */
export type Attachment = Pick<OutcomeRow, "taskId" | "outcome">;

export interface MatchRequest {
  rows: OutcomeRow[];
  /** The oldest first. */
  candidates: Candidate[];
  /** Where an arm has several traces of a task, the result is the latest one's. */
  latest: boolean;
}

/** Shorter text can turn up in another task by chance. */
const MIN_TEXT_CHARS = 20;
const KEY_CHARS = 100;

export const needsOpenings = ({ traceId, sessionId, responseIds, text }: OutcomeRow) =>
  !traceId && !sessionId && Boolean(responseIds || text);

const namesTrace = (row: OutcomeRow) => Boolean(row.traceId || row.sessionId) || needsOpenings(row);

const armOf = ({ tags }: Candidate) => JSON.stringify([tags.experiment, tags.arm]);

function indexBy(candidates: readonly Candidate[], keysOf: (candidate: Candidate) => (string | null | undefined)[]) {
  const index = new Map<unknown, Candidate[]>();
  for (const candidate of candidates)
    for (const key of new Set(keysOf(candidate))) if (key) entryOf(index, key, () => []).push(candidate);
  return (key: unknown) => index.get(key) ?? [];
}

/** Stored traces are masked, so what is to match them, or be stored with them, is masked too. */
function cleaned(row: OutcomeRow): OutcomeRow {
  const { text, taskId } = row;
  return { ...row, text: text && squeezed(maskSecrets(text).text), taskId: taskId && maskSecrets(taskId).text };
}

/** `exact` traces are one conversation, however many copies of it there are. The others may be separate attempts. */
function finder(rows: readonly OutcomeRow[], candidates: readonly Candidate[]) {
  const byId = indexBy(candidates, ({ id }) => [id]);
  const bySession = indexBy(candidates, ({ sessionId }) => [sessionId]);
  const byResponse = indexBy(candidates, ({ responseIds }) => responseIds ?? []);
  const texts = [...new Set(rows.flatMap(({ text }) => (text && text.length >= MIN_TEXT_CHARS ? text : [])))];
  // One task's text can quote another's, and then the longer one is meant.
  const byText = indexBy(candidates, ({ text = "" }) => {
    const held = texts.filter((passage) => text.includes(passage));
    return held.filter((passage) => !held.some((other) => other !== passage && other.includes(passage)));
  });
  return ({ traceId, sessionId, responseIds = [], text }: OutcomeRow) => {
    if (traceId || sessionId) return { exact: true, traces: traceId ? byId(traceId) : bySession(sessionId) };
    const traces = [...new Set(responseIds.flatMap(byResponse))];
    return traces.length > 0 ? { exact: true, traces } : { exact: false, traces: byText(text) };
  };
}

function whyNone({ traceId, sessionId, responseIds, text, taskId }: OutcomeRow): string {
  if (traceId || sessionId) return `No trace has this ${traceId ? "id" : "session id"}.`;
  if (text && text.length < MIN_TEXT_CHARS)
    return `Its text is too short to match. It needs ${MIN_TEXT_CHARS} characters.`;
  if (text) return "No trace opens with this task's text.";
  return responseIds
    ? "No trace has this response id."
    : taskId
      ? "No trace has this task id."
      : "It names no trace or task.";
}

/** Works out what to attach. A wrong outcome is worse than none, so a result that fits several attempts goes to none. */
export function matchOutcomes({ candidates, latest, ...request }: MatchRequest) {
  const rows = request.rows.map(cleaned);
  const claims = { taskId: new Map<string, OutcomeRow[]>(), outcome: new Map<string, OutcomeRow[]>() };
  const problems = new Map<OutcomeRow, string>();
  const armsMet = new Set<string>();
  const used = new Set<OutcomeRow>();
  const attachments = new Map<string, Attachment>();

  function claim(row: OutcomeRow, found: { exact: boolean; traces: Candidate[] }) {
    const traces = found.traces.filter(({ tags }) =>
      Object.entries(row.tags ?? {}).every(([key, value]) => tags[key] === value),
    );
    if (traces.length === 0)
      return problems.set(
        row,
        found.traces.length > 0 ? "No trace of it has this row's `experiment`, `arm` and `trial`." : whyNone(row),
      );
    const add = (field: keyof Attachment, to: Candidate[]) => {
      for (const { id } of to) claims[field].set(id, [...(claims[field].get(id) ?? []), row]);
    };
    if (namesTrace(row) && row.taskId !== undefined) add("taskId", traces);
    if (row.outcome === undefined) return;
    const arms = new Set(traces.map(armOf)).size;
    for (const trace of traces) armsMet.add(armOf(trace));
    if (found.exact || traces.length === 1) add("outcome", traces);
    else if (arms > 1)
      problems.set(row, `It fits traces of ${formatCount(arms)} variants. Choose the variant by its tag.`);
    else if (latest) add("outcome", traces.slice(-1));
    else
      problems.set(row, `It fits ${formatCount(traces.length)} traces. Choose one by a tag, or give it to the latest.`);
  }

  function settle(field: keyof Attachment) {
    for (const [id, own] of claims[field]) {
      const agree = own.every((row) => row[field] === own[0]?.[field]);
      if (agree) attachments.set(id, { ...attachments.get(id), [field]: own[0]?.[field] });
      for (const row of own) {
        if (agree) used.add(row);
        else
          problems.set(row, `Another row gives the same trace a different ${field === "taskId" ? "task id" : field}.`);
      }
    }
  }

  const telling = rows.filter((row) => row.outcome !== undefined || (namesTrace(row) && row.taskId !== undefined));
  const find = finder(telling.filter(needsOpenings), candidates);
  for (const row of telling.filter(namesTrace)) claim(row, find(row));
  settle("taskId");
  // Task ids come first, so that a report can follow the trajectories that it was sent with.
  const byTask = indexBy(candidates, ({ id, taskId }) => [attachments.get(id)?.taskId ?? taskId]);
  for (const row of telling.filter((row) => !namesTrace(row))) claim(row, { exact: false, traces: byTask(row.taskId) });
  settle("outcome");

  return {
    attachments: [...attachments].map(([id, attachment]) => ({ id, ...attachment })),
    /** How many arms the traces that a result could fit belong to. */
    arms: armsMet.size,
    matched: [...used].filter((row) => !problems.has(row)).length,
    withoutResult: rows.length - telling.length,
    unmatched: telling.flatMap((row) => {
      const reason = problems.get(row);
      const key = row.taskId ?? row.traceId ?? row.sessionId ?? row.responseIds?.[0] ?? row.text ?? "";
      return reason ? { where: row.where, key: key.slice(0, KEY_CHARS), reason } : [];
    }),
  };
}
