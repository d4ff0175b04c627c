"use client";

import { Laptop } from "lucide-react";
import { useState } from "react";
import { makeSetUpCommand } from "@/app/(app)/settings/machines/actions";
import { InputField, SelectField } from "@/components/ui/field";
import { Dialog, DialogForm, Done } from "@/components/ui/form-dialog";
import { Checkbox } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Snippet } from "@/components/ui/snippet";

interface SetUpProps {
  people: string[];
  /** Only this computer can reach the server's address. */
  isLocal: boolean;
}

function Command({ command, isLocal }: { command: string; isLocal: boolean }) {
  return (
    <div className="mt-3 grid gap-3 text-[13px]">
      <Snippet caption="Paste into a terminal" text={command} />
      <p role="status">Copy it now. Its key can only upload logs, and cannot be shown again.</p>
      <p className="text-muted *:whitespace-nowrap">
        Add <code>--dry-run</code> to see first what would leave the machine, or <code>--exclude FOLDER</code> to leave
        a project out. The command prints how to undo it.
      </p>
      {isLocal && (
        <Notice tone="warn">
          This address works only on this computer. For others, serve Turnweigh where they can reach it, and set{" "}
          <code>TURNWEIGH_URL</code>.
        </Notice>
      )}
      <Done />
    </div>
  );
}

function SetUpForm({ people, isLocal }: SetUpProps) {
  const [holder, setHolder] = useState("person");
  const [command, setCommand] = useState<string | null>(null);
  if (command !== null) return <Command command={command} isLocal={isLocal} />;
  const send = ({ person, hook }: { person?: string; hook?: string }) =>
    makeSetUpCommand({ person, hook: Boolean(hook) });
  return (
    <DialogForm label="Create command" send={send} onDone={setCommand}>
      <SelectField
        label="For"
        hint={holder === "team" && "Everyone runs the same command, and is known by their git e-mail address."}
        value={holder}
        onValue={setHolder}
        options={[
          ["person", "One person"],
          ["team", "The whole team"],
        ]}
      />
      {holder === "person" && (
        <InputField
          label="Name"
          hint="They need no account."
          name="person"
          suggestions={people}
          maxLength={100}
          required
        />
      )}
      <div className="grid gap-1">
        <Checkbox name="hook" className="font-medium text-[13px]">
          Sync whenever a conversation ends
        </Checkbox>
        <p className="pl-6 text-muted text-xs">
          Adds a hook to Claude Code, Codex and Gemini CLI. Without it, the command syncs once.
        </p>
      </div>
    </DialogForm>
  );
}

export function SetUpDialog({ primary, ...props }: SetUpProps & { primary?: boolean }) {
  return (
    <Dialog
      trigger={{ icon: <Laptop />, label: "Set up a machine", primary }}
      title="Set up a machine"
      description="One command sends its agents' logs here, with secrets masked. It needs Node 20.20 or newer."
    >
      <SetUpForm {...props} />
    </Dialog>
  );
}
