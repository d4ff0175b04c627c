import { type CallFacts, type Draft, ThreadBuilder } from "@/lib/engine/trace/builder";
import { chatFacts, chatInputBlocks, chatReplyBlocks } from "../dialects/openai-chat";
import { isModelItem, responsesBlocks } from "../dialects/openai-responses";
import { openAiUsage } from "../dialects/openai-usage";
import { chatMessageIn, markInjected, resultBlocks, toolCall } from "../dialects/shared";
import { amount, type Fields, fields, fieldsIn, isFields, text, time } from "../fields";
import { type Reading, runFormat } from "../format";
import { type LogHome, type Machine, under } from "../home";

export const OPENING_FENCE = /```(?:bash|mswea_bash_command)[ \t]*\r?\n/;
const CLOSING_FENCE = "\n```";

const isRun = (run: Fields) => text(run.trajectory_format)?.startsWith("mini-swe-agent") ?? false;

function configFolder({ home, platform, variable }: Machine): string {
  if (platform === "win32") return under(variable("LOCALAPPDATA") ?? home, "mini-swe-agent");
  return variable("XDG_CONFIG_HOME") ?? under(home, platform === "darwin" ? "Library/Application Support" : ".config");
}

/** It keeps only its last run. */
const home: LogHome = {
  folders: (machine) => [machine.variable("MSWEA_GLOBAL_CONFIG_DIR") ?? under(configFolder(machine), "mini-swe-agent")],
  logs: /\.traj\.json$/,
  isRunning: ({ tags }) => !tags.exit,
};

export const miniSweAgent = { ...runFormat("mini-swe-agent", "mini-swe-agent", isRun, readRun), home };

function readRun(run: Fields): Reading {
  const info = fields(run.info);
  const configuredModel = text(fields(fields(info.config).model).model_name);
  const builder = new ThreadBuilder();
  let awaitsObservation = false;
  let unlogged = 0;

  for (const message of fieldsIn(run.messages)) {
    const isReply = message.role === "assistant" || message.object === "response";
    const extra = fields(message.extra);
    // A reply that could not be parsed never enters the history. The complaint about it holds its response.
    if (!isReply && isFields(extra.response)) builder.call(readReply(message, configuredModel).facts);
    else if (extra.interrupt_type === "FormatError") unlogged += 1;

    const started = builder.thread.calls.length > 0;
    if (isReply) {
      const { facts, drafts } = readReply(message, configuredModel);
      const hasToolCalls = drafts.some((draft) => draft.kind === "tool-call");
      const reply = hasToolCalls ? drafts : drafts.flatMap(splitCommand);
      builder.call(facts, reply);
      awaitsObservation = !hasToolCalls && reply.some((draft) => draft.kind === "tool-call");
    } else if (message.role === "user" && awaitsObservation) {
      builder.add(resultBlocks(message.content, null));
      awaitsObservation = false;
    } else if (message.role !== "exit") {
      const drafts = message.role ? chatInputBlocks(message, !started) : responsesBlocks(message);
      // After the task, a user message is the harness's complaint about a reply, unless a person broke in.
      builder.add(markInjected(drafts, () => started && !text(extra.interrupt_type)?.startsWith("User")));
    }
  }

  const taskId = text(run.instance_id);
  const exitStatus = text(info.exit_status);
  const costUsd = amount(fields(info.model_stats).instance_cost);
  const warning = `This version of mini-swe-agent does not log replies that it could not parse, so the totals leave out ${unlogged}.`;
  return {
    threads: [builder.thread],
    title: taskId,
    taskId,
    // "Submitted" is no verdict. Only a graded run has one.
    outcome: typeof info.resolved === "boolean" ? Number(info.resolved) : null,
    tags: exitStatus ? { exit: exitStatus } : {},
    ...(costUsd !== null && { loggedTotal: { usage: null, costUsd } }),
    warnings: unlogged > 0 ? [warning] : [],
  };
}

function readReply(message: Fields, configuredModel: string | null): { facts: CallFacts; drafts: Draft[] } {
  const extra = fields(message.extra);
  // With a Responses model, the message is the response itself.
  const isResponse = message.object === "response";
  const response = isResponse ? message : fields(extra.response);
  const logged = chatFacts(response);
  const facts: CallFacts = {
    id: logged.id,
    model: logged.model ?? configuredModel,
    at: logged.at ?? time(response.created_at ?? extra.timestamp),
    usage: logged.usage ?? openAiUsage(response),
    loggedCostUsd: amount(extra.cost) ?? logged.loggedCostUsd,
  };
  if (isResponse) return { facts, drafts: fieldsIn(message.output).filter(isModelItem).flatMap(responsesBlocks) };
  // Format 1 keeps the reasoning only in its copy of the response.
  const original = chatMessageIn(response);
  return { facts, drafts: chatReplyBlocks({ ...original, ...message }, facts) };
}

/** Without tool calling, the command is a fenced block in the reply's text. */
function splitCommand(draft: Draft): Draft[] {
  const opening = draft.kind === "text" ? OPENING_FENCE.exec(draft.text) : null;
  if (!opening) return [draft];
  const start = opening.index + opening[0].length;
  const end = draft.text.indexOf(CLOSING_FENCE, start);
  if (end === -1) return [draft];
  const prose = (draft.text.slice(0, opening.index) + draft.text.slice(end + CLOSING_FENCE.length)).trim();
  const command = toolCall("bash", draft.text.slice(start, end).trim(), null);
  return prose ? [{ ...draft, text: prose }, command] : [command];
}
