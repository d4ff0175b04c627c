import { Check } from "lucide-react";
import { Anchor } from "@/components/ui/navigation";
import type { Role } from "@/db/roles";
import { inWorkspace } from "@/lib/server/address";
import { ROLE_TERMS } from "./role-terms";

interface WorkspaceLinksProps {
  workspaces: { id: string; name: string; role: Role }[];
  currentId?: string;
}

/** Each loads a page afresh, so the browser keeps nothing of the last workspace. */
export function WorkspaceLinks({ workspaces, currentId }: WorkspaceLinksProps) {
  return (
    <nav aria-label="Workspaces" className="max-h-72 overflow-y-auto p-1">
      {workspaces.map(({ id, name, role }) => (
        <Anchor
          key={id}
          href={inWorkspace(id, "/")}
          aria-current={id === currentId}
          className="flex h-8 items-center gap-1.5 rounded-md px-2.5 font-medium text-[13px] -outline-offset-2 hover:bg-subtle"
        >
          {currentId && <Check className={`size-4 shrink-0 ${id === currentId ? "text-accent" : "invisible"}`} />}
          <span className="truncate">{name}</span>
          <span className="ml-auto font-normal text-muted">{ROLE_TERMS[role].label}</span>
        </Anchor>
      ))}
    </nav>
  );
}
