import { FileUp } from "lucide-react";
import type { ReactNode } from "react";
import { Card, Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { CopyLine } from "@/components/ui/snippet";
import { Titled } from "@/components/ui/titled";
import { FORMATS } from "@/lib/engine/importers";
import { masksSecrets } from "@/lib/server/settings";
import { UploadButtons } from "./upload-buttons";

const SOURCES = [
  {
    agent: "Claude Code",
    where: "One file for each session, in ~/.claude/projects.",
    command: "zip -r claude-code.zip ~/.claude/projects -i '*.jsonl*'",
  },
  {
    agent: "Codex",
    where: "One rollout file for each session, in ~/.codex/sessions.",
    command: "zip -r codex.zip ~/.codex/sessions -i '*.jsonl*'",
  },
  {
    agent: "Your own agent",
    where: "Save its OpenAI Chat messages as JSON.",
    command: 'json.dump({"model": model, "messages": messages}, open("trace.json", "w"))',
  },
];

const OTHER_AGENTS = [
  ["Gemini CLI", "~/.gemini/tmp/*/chats"],
  ["pi", "~/.pi/agent/sessions"],
  ["opencode", "opencode export <id> > session.json"],
  ["OpenHands", "output.jsonl, or the web UI's download"],
  ["SWE-agent", "trajectories/**/*.traj"],
  ["mini-swe-agent", "<output>/**/*.traj.json"],
  ["Harbor", "jobs/<job>"],
  ["tau-bench", "the run's results file"],
];

/** Its children are other ways to begin. */
export function DropZone({ children }: { children?: ReactNode }) {
  const secrets = masksSecrets(process.env)
    ? "It masks keys and tokens before it stores anything."
    : "Masking is turned off here, so keys and tokens are stored as they are.";
  return (
    <Card className="grid content-center border-line-strong border-dashed">
      <EmptyState
        icon={FileUp}
        title="Drop your agent's logs here"
        description={`Files, a folder or a zip. Turnweigh recognises ${FORMATS.length} formats by their content. ${secrets}`}
      >
        <UploadButtons primary />
        {children}
      </EmptyState>
    </Card>
  );
}

export function WhereLogsAre() {
  return (
    <Section
      title="Where to find your logs"
      description="Each command writes one file that you can drop above."
      card="divide-y"
    >
      {SOURCES.map(({ agent, where, command }) => (
        <div key={agent} className="grid items-center gap-x-6 gap-y-2 px-4 py-3 md:grid-cols-2">
          <Titled as="h3" title={agent} detail={where} />
          <CopyLine text={command} label={`Copy the command for ${agent}`} className="wrap-anywhere" />
        </div>
      ))}
      <dl className="grid gap-x-6 gap-y-1.5 px-4 py-3 text-[13px] md:grid-cols-2">
        {OTHER_AGENTS.map(([agent, where]) => (
          <div key={agent} className="flex gap-3">
            <dt className="w-28 shrink-0 font-medium">{agent}</dt>
            <dd className="wrap-anywhere text-muted">{where}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
