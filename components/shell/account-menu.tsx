"use client";

import { ChevronDown } from "lucide-react";
import { Popover } from "radix-ui";
import type { requireSession } from "@/lib/server/web/session";
import { SignOut } from "./sign-out";
import { WorkspaceLinks } from "./workspace-links";

type AccountMenuProps = Pick<Awaited<ReturnType<typeof requireSession>>, "user" | "workspace" | "workspaces">;

export function AccountMenu({ user, workspace, workspaces }: AccountMenuProps) {
  return (
    <Popover.Root>
      <Popover.Trigger className="flex h-9 min-w-0 items-center gap-1.5 rounded-md pr-1 pl-2 text-[13px] text-muted hover:bg-subtle hover:text-ink">
        <span className="sr-only">Account and workspace:</span>
        <span className="max-w-40 truncate">{workspace.name}</span>
        <ChevronDown className="size-3.5 shrink-0" />
        <span
          aria-hidden
          className="grid size-7 shrink-0 place-items-center rounded-full border bg-subtle font-medium text-ink text-xs uppercase"
        >
          {[...user.name][0]}
        </span>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="Account"
          align="end"
          sideOffset={8}
          className="z-50 w-68 divide-y rounded-lg border bg-surface shadow-lg"
        >
          <div className="px-3.5 py-3">
            <p className="truncate font-medium">{user.name}</p>
            <p className="truncate text-[13px] text-muted">{user.email}</p>
          </div>
          <WorkspaceLinks workspaces={workspaces} currentId={workspace.id} />
          <SignOut />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
