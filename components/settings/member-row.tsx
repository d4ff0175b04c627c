"use client";

import { LogOut, UserMinus } from "lucide-react";
import { useState } from "react";
import { endMembership, saveRole } from "@/app/(app)/settings/members/actions";
import { useCan } from "@/components/shell/can";
import { ROLE_OPTIONS, ROLE_TERMS } from "@/components/shell/role-terms";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Select } from "@/components/ui/input";
import type { Role } from "@/db/roles";
import type { listMembers } from "@/lib/server/services/members/list";
import { ListRow } from "./list-row";

type MemberRowProps = Awaited<ReturnType<typeof listMembers>>[number] & { isSelf: boolean; isLastOwner: boolean };

export function MemberRow({ userId, name, email, role, hasPassword, isSelf, isLastOwner }: MemberRowProps) {
  const manages = useCan("owner");
  const [asked, ask] = useState<Role | null>(null);

  const verb = isSelf ? "Leave" : "Remove";
  const what = isSelf ? "this workspace" : name;
  const removal = `${verb} ${what}`;
  return (
    <ListRow
      title={
        <>
          {name} {isSelf && <Badge className="ml-1">You</Badge>}
        </>
      }
      detail={hasPassword ? email : `${email} · Single sign-on`}
    >
      {manages && !isLastOwner ? (
        <Select
          options={ROLE_OPTIONS}
          aria-label={`Role of ${name}`}
          className="w-28"
          value={asked ?? role}
          onValue={(next) => ask(next as Role)}
        />
      ) : (
        <span className="w-28 px-3 text-muted">{ROLE_TERMS[role].label}</span>
      )}
      <div className="w-8">
        {(manages || isSelf) && !isLastOwner && (
          <ConfirmDialog
            trigger={<IconButton icon={isSelf ? LogOut : UserMinus} label={removal} title={removal} />}
            verb={verb}
            what={what}
            description={`${isSelf ? "Your" : "Their"} access, API keys and open invitations end at once. Uploads and reports stay.`}
            onConfirm={() => endMembership({ userId })}
          />
        )}
      </div>
      {asked && (
        <ConfirmDialog
          trigger={() => ask(null)}
          verb="Make"
          what={`${isSelf ? "yourself" : name} ${asked === "owner" ? "an" : "a"} ${asked}`}
          label="Change role"
          description={`${ROLE_TERMS[asked].rights} ${isSelf ? "Only another owner can change it back." : "It applies at once, to their API keys too."}`}
          onConfirm={() => saveRole({ userId, role: asked })}
        />
      )}
    </ListRow>
  );
}
