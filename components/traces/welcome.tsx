import { FileUp, Play } from "lucide-react";
import { SampleButton } from "@/components/samples/sample-button";
import { ButtonLink } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/card";
import { CopyButton } from "@/components/ui/copy-button";
import { EmptyState } from "@/components/ui/empty-state";
import { UploadButtons } from "@/components/upload/upload-buttons";
import { FORMATS } from "@/lib/importers";

const SOURCES = [
  {
    agent: "Claude Code",
    where: "One file for each session, in ~/.claude/projects.",
    command: "zip -r claude-code.zip ~/.claude/projects -i '*.jsonl'",
  },
  {
    agent: "Codex",
    where: "One rollout file for each session, in ~/.codex/sessions.",
    command: "zip -r codex.zip ~/.codex/sessions -i '*.jsonl'",
  },
  {
    agent: "mini-swe-agent",
    where: "One .traj.json file for each task, in the run's output folder.",
    command: "zip -r mini-swe-agent.zip . -i '*.traj.json'",
  },
  {
    agent: "Your own agent",
    where: "Save its OpenAI Chat messages as JSON.",
    command: 'json.dump({"model": model, "messages": messages}, open("trace.json", "w"))',
  },
];

/** The home page of a workspace that has no traces. */
export function Welcome() {
  const formats = new Intl.ListFormat("en-GB").format(FORMATS.map(({ label }) => label));
  return (
    <>
      <Card className="border-line-strong border-dashed">
        <EmptyState
          icon={FileUp}
          title="Drop your agent's logs here"
          description={`Files, a folder or a zip. Turnweigh reads ${formats}, and masks keys and tokens before it stores anything.`}
        >
          <UploadButtons primary />
          <SampleButton />
          <ButtonLink href="/runs/new">
            <Play /> Launch a run
          </ButtonLink>
        </EmptyState>
      </Card>
      <Section title="Where to find your logs" description="Each command writes one file that you can drop above.">
        <Card className="divide-y">
          {SOURCES.map(({ agent, where, command }) => (
            <div key={agent} className="grid items-center gap-x-6 gap-y-2 px-4 py-3 md:grid-cols-2">
              <div>
                <h3 className="font-medium">{agent}</h3>
                <p className="text-[13px] text-muted">{where}</p>
              </div>
              <div className="flex items-center justify-between gap-2 rounded-md bg-subtle py-0.5 pr-0.5 pl-3">
                <code className="wrap-anywhere py-2 text-xs">{command}</code>
                <CopyButton text={command} label={`Copy the command for ${agent}`} />
              </div>
            </div>
          ))}
        </Card>
      </Section>
    </>
  );
}
