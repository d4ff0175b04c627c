import { formatCountOf } from "@/lib/engine/format";
import { ThreadBuilder } from "@/lib/engine/trace/builder";
import { fields, text, time } from "../../fields";
import type { Format, Reading } from "../../format";
import { History } from "./history";
import { home } from "./home";
import { type GeminiLog, geminiLogs, isGeminiRecord } from "./log";
import { usageOf } from "./messages";

const UNLOGGED =
  "Gemini CLI does not log its calls that choose a model, compress the history, check for loops, search the web or " +
  "name the session, so the totals leave them out.";

export const geminiCli: Format = {
  id: "gemini-cli",
  label: "Gemini CLI",
  home,
  detect: (value) => isGeminiRecord(fields(value)),
  read: (records, name) => geminiLogs(records).map((log) => readSession(log, name)),
};

function readSession({ header, entries }: GeminiLog, fileName: string): Reading {
  const isPart = header.kind === "subagent";
  const builder = new ThreadBuilder(isPart ? "subagent" : "main");
  const history = new History(builder, entries.some(usageOf));
  for (const entry of entries) history.read(entry);

  const [id, start] = [text(header.sessionId), text(header.startTime)];
  // A sub-agent's file lies in a folder named after its parent. Older ones carry the parent's id instead.
  const partOf = /(?:^|[\\/])([0-9a-f-]{36})[\\/][^\\/]+$/i.exec(fileName)?.[1] ?? id;
  if (isPart && partOf) return { threads: [builder.thread], sessionId: `${id}@${start}`, partOf };
  const isForked = entries.some(
    ({ tokens, timestamp }) => tokens && (time(timestamp) ?? Infinity) < (time(start) ?? 0),
  );
  const compressed =
    history.compressions > 0
      ? ` This session had ${formatCountOf(history.compressions, "compression")}. Each reads the history uncached, so the gap can be large.`
      : "";
  return {
    threads: [builder.thread],
    title: text(header.summary),
    sessionId: id,
    ...(isForked && { forked: true }),
    warnings: [UNLOGGED + compressed],
  };
}
