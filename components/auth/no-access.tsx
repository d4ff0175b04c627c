import type { ComponentProps } from "react";
import { SignOut } from "@/components/shell/sign-out";
import { WorkspaceLinks } from "@/components/shell/workspace-links";
import { Card } from "@/components/ui/card";

type NoAccessProps = ComponentProps<typeof WorkspaceLinks> & { email: string; next?: string };

/** It reads the same whether or not the workspace exists. */
export function NoAccess({ email, workspaces, next }: NoAccessProps) {
  const hasOthers = workspaces.length > 0;
  return (
    <Card className="divide-y shadow-xs">
      <div className="p-6">
        <h1 className="font-semibold text-lg tracking-tight">You are not in {hasOthers ? "that" : "a"} workspace</h1>
        <p className="wrap-anywhere mt-1 text-muted">
          {hasOthers
            ? `${email} is not a member of it. Ask one of its owners for an invitation link, or open one of your own.`
            : `${email} belongs to no workspace. Ask an owner for an invitation link.`}
        </p>
      </div>
      {hasOthers && (
        <div className="px-2.5 py-1">
          <WorkspaceLinks workspaces={workspaces} />
        </div>
      )}
      <div className="px-2.5 py-1">
        <SignOut next={next} />
      </div>
    </Card>
  );
}
