"use client";
import { KeyRound } from "lucide-react";
import { useState } from "react";
import { addApiKey } from "@/app/(app)/settings/api-keys/actions";
import { Notes, PasteBox } from "@/components/plan/paste";
import { useCan } from "@/components/shell/can";
import { Button } from "@/components/ui/button";
import { TextLink } from "@/components/ui/link";
import { ErrorNotice } from "@/components/ui/notice";
import { Snippet } from "@/components/ui/snippet";
import { useAction } from "@/components/ui/use-action";
import type { Lines } from "@/lib/engine/plan/agents/connect";

interface ConnectLinesProps extends Lines {
  /** Stands for the key in the text. */
  placeholder: string;
  keyName: string;
  /** Connecting is the page's next step. */
  primary: boolean;
}

/** The key is shown once, so it is kept here and nowhere else. */
export function ConnectLines({ file, text, undo, notes, placeholder, keyName, primary }: ConnectLinesProps) {
  const [key, setKey] = useState<string | null>(null);
  const { run, pending, error } = useAction();
  const canSend = useCan("member");
  const keys = <TextLink href="/settings/api-keys">API keys</TextLink>;
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2 text-[13px] text-muted">
        {canSend && !key && (
          <Button
            variant={primary ? "primary" : undefined}
            size="sm"
            pending={pending}
            onClick={() => run(() => addApiKey({ name: keyName }), setKey)}
          >
            <KeyRound /> Make my key
          </Button>
        )}
        <p role="status">
          {key && <>Your key is in the lines below, and cannot be shown again. You can revoke it under {keys}.</>}
          {!key && canSend && (
            <>It goes into the lines below. Each person makes their own, or uses one of their {keys}.</>
          )}
          {!canSend && "Only a member’s key can send requests."}
        </p>
        <ErrorNotice error={error} />
      </div>
      <PasteBox
        file={file}
        text={text.replace(placeholder, key ?? placeholder)}
        of="the lines"
        primary={Boolean(key)}
      />
      <Notes notes={notes} />
      {undo && <Snippet caption="To undo it" text={undo} />}
    </>
  );
}
