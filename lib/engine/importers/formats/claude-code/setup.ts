import type { Call } from "@/lib/engine/trace/types";
import { joinText } from "../../dialects/shared";
import { type Fields, fields, list, text } from "../../fields";

/** From this version a session keeps its first system prompt, and a placeholder stands in for tools still to load. */
const KEEPS_SETUP_FROM = "2.1.257";
/** Between these, only a typed message had the user's thinking setting, and commands and skills had the default. */
const SPLIT_THINKING = { from: "2.1.13", before: "2.1.42" };
/** What Claude Code puts after a last message that had no reply, when it opens a session again. */
const NO_REPLY = "No response requested.";
const EXIT_COMMAND = "<command-name>/exit<";
/** These are logged as messages, but start no request. */
const LOCAL_TEXT = /^\s*(<(command-name|local-command-\w+|bash-\w+)>|\[Request interrupted)/;

const isBefore = (version: string | null, other: string) =>
  version !== null && version.localeCompare(other, "en", { numeric: true }) < 0;

function habitsOf(version: string | null) {
  const splitsThinking = isBefore(version, SPLIT_THINKING.before) && !isBefore(version, SPLIT_THINKING.from);
  return { renewsSetup: isBefore(version, KEEPS_SETUP_FROM), splitsThinking };
}

/** Follows what older logs show of a request's tools, system prompt and thinking setting, which they do not hold. */
export class Setup {
  private version: string | null = null;
  private habits = habitsOf(null);
  private renewed: Call["renewed"];
  private hasLoadedTool = false;
  private defaultThinking = false;

  read(record: Fields): void {
    const version = text(record.version) ?? this.version;
    const { hookName } = fields(record.attachment ?? record.data);
    if (hookName === "SessionStart:resume" || version !== (this.version ?? version)) this.renewed = "resume";
    if (version !== this.version) [this.version, this.habits] = [version, habitsOf(version)];

    const { content, model } = fields(record.message);
    if (model === "<synthetic>" && joinText(content) === NO_REPLY) this.renewed = "resume";
    if (record.type === "user" && record.isCompactSummary !== true) this.readUser(record, content);
  }

  /** What holds for the request that is sent now. */
  take(): Pick<Call, "renewed" | "defaultThinking"> {
    const { habits, renewed, defaultThinking } = this;
    this.renewed = undefined;
    return {
      ...(renewed && habits.renewsSetup && { renewed }),
      ...(defaultThinking && habits.splitsThinking && { defaultThinking }),
    };
  }

  private readUser(record: Fields, content: unknown): void {
    const results = list(content).filter((part) => fields(part).type === "tool_result");
    if (results.length > 0) {
      // The provider adds text of its own to the prompt once any tool is a deferred one.
      const loads = results.some((part) => list(fields(part).content).some(isToolReference));
      if (loads && !this.hasLoadedTool) this.renewed ??= "tools";
      this.hasLoadedTool ||= loads;
      return;
    }
    const body = joinText(content);
    if (body.startsWith(EXIT_COMMAND)) this.renewed = "resume";
    if (!LOCAL_TEXT.test(body)) this.defaultThinking = record.thinkingMetadata === undefined;
  }
}

const isToolReference = (part: unknown) => fields(part).type === "tool_reference";
