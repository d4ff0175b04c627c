import { type CallFacts, type Draft, ThreadBuilder } from "@/lib/trace/builder";
import type { Thread } from "@/lib/trace/types";
import { promptTokens, type Usage } from "@/lib/trace/usage";
import {
  contentBlocks,
  injected,
  joinText,
  markInjected,
  resultBlocks,
  toolCall,
  unlessZero,
} from "../dialects/shared";
import { amount, count, type Fields, fields, jsonText, list, text, time } from "../fields";
import type { Format, Reading } from "../format";
import { addCall, compactorThread, fingerprint, reasoningBlocks } from "./agent-log";

// What opencode sends in place of a pruned result, and of a compaction part.
const PRUNED = "[Old tool result content cleared]";
const SUMMARY_REQUEST = "What did we do so far?";

const isExport = (value: unknown) =>
  (text(fields(fields(value).info).id)?.startsWith("ses_") ?? false) && Array.isArray(fields(value).messages);

export const opencode: Format = {
  id: "opencode",
  label: "opencode",
  detect: isExport,
  read: (records) => Array.from(records).filter(isExport).map(fields).map(readSession),
};

function readSession(session: Fields): Reading {
  const about = fields(session.info);
  const builder = about.parentID ? new ThreadBuilder("subagent", "subagent") : new ThreadBuilder("main", "main");
  const compactors: Thread[] = [];
  let prunes: { at: number; ref: string }[] = [];
  let automatic = true;

  for (const message of list(session.messages).map(fields)) {
    const info = fields(message.info);
    const parts = list(message.parts).map(fields);
    if (info.role === "user") {
      builder.add(parts.flatMap(userBlocks));
      automatic = parts.find((part) => part.type === "compaction")?.auto !== false;
      continue;
    }
    // A pruned result keeps its text in the export, and gains the time from which it was no longer sent.
    const now = time(fields(info.time).created) ?? 0;
    const due = prunes.filter(({ at }) => at <= now).map(({ ref }) => ref);
    if (due.length > 0) builder.prune(true, due, PRUNED);
    prunes = prunes.filter(({ at }) => at > now);

    for (const step of stepsOf(parts)) {
      const facts = factsOf(info, fields(step.find((part) => part.type === "step-finish")));
      const reply = step.flatMap((part) => replyBlocks(part, facts));
      if (info.summary === true) {
        if (facts.usage) compactors.push(compactorThread(builder, facts, reply));
        const summary = joinText(step.filter((part) => part.type === "text"));
        if (summary && !info.error) builder.compact(automatic, [{ kind: "summary", text: summary }]);
        continue;
      }
      const tools = step.filter((part) => part.type === "tool");
      if (step.at(-1)?.type === "step-finish") addCall(builder, facts, reply);
      else if (reply.some((draft) => draft.kind !== "reasoning")) builder.add(reply);
      builder.add(tools.flatMap(resultOf));
      for (const tool of tools) {
        const [at, ref] = [time(fields(fields(tool.state).time).compacted), text(tool.callID)];
        if (at !== null && ref !== null) prunes.push({ at, ref });
      }
    }
  }
  return {
    threads: [builder.thread, ...compactors],
    title: text(about.title),
    sessionId: text(about.id),
    project: text(about.directory),
  };
}

/** A message's parts, cut after each finished call. An aborted call leaves a last piece that never finished. */
function stepsOf(parts: Fields[]): Fields[][] {
  const steps: Fields[][] = [[]];
  for (const part of parts) {
    steps.at(-1)?.push(part);
    if (part.type === "step-finish") steps.push([]);
  }
  return steps;
}

function factsOf(info: Fields, finish: Fields): CallFacts {
  const at = time(fields(info.time).created);
  const usage = usageOf(fields(finish.tokens));
  return {
    id: fingerprint("opencode", at, usage),
    model: text(info.modelID),
    at,
    usage,
    loggedCostUsd: amount(finish.cost),
  };
}

function usageOf(tokens: Fields): Usage | null {
  const cache = fields(tokens.cache);
  const usage: Usage = {
    uncached: count(tokens, "input") ?? 0,
    cacheRead: count(cache, "read"),
    cacheWrite: count(cache, "write"),
    cacheWriteLong: 0,
    output: count(tokens, "output") ?? 0,
    reasoning: count(tokens, "reasoning"),
  };
  // Whether `output` holds the reasoning depends on the version and the provider.
  const reasoning = usage.reasoning ?? 0;
  const isApart = reasoning > usage.output || count(tokens, "total") === promptTokens(usage) + usage.output + reasoning;
  return unlessZero(isApart ? { ...usage, output: usage.output + reasoning } : usage);
}

const imageParts = (files: readonly unknown[]) =>
  files.filter((file) => text(fields(file).mime)?.startsWith("image/")).map(() => ({ type: "image" }));

/** An attached text file also arrives as a synthetic text part, which is what the model reads. */
function userBlocks(part: Fields): Draft[] {
  if (part.type === "compaction") return [injected(SUMMARY_REQUEST)];
  if (part.type !== "text") return contentBlocks(imageParts([part]), "user");
  return part.ignored ? [] : markInjected(contentBlocks([part], "user"), () => part.synthetic === true);
}

function replyBlocks(part: Fields, { model }: CallFacts): Draft[] {
  if (part.type === "tool") return [toolCall(part.tool, jsonText(fields(part.state).input), part.callID)];
  if (part.type === "reasoning") return reasoningBlocks(part.text, { model, usage: null });
  return part.type === "text" ? contentBlocks([part], "text") : [];
}

function resultOf(tool: Fields): Draft[] {
  const { output, error, attachments } = fields(tool.state);
  return resultBlocks([{ text: jsonText(output ?? error) }, ...imageParts(list(attachments))], tool.callID);
}
