"use client";

import { useOptimistic } from "react";
import { savePerson } from "@/app/(app)/settings/people/actions";
import { useCan } from "@/components/shell/can";
import { Select } from "@/components/ui/input";
import { ErrorNotice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { Person } from "@/lib/server/services/people/list";

type TeamSelectProps = Pick<Person, "id" | "name" | "teamId"> & { teams: Record<"id" | "name", string>[] };

export function TeamSelect({ id, name, teamId, teams }: TeamSelectProps) {
  const [shown, show] = useOptimistic(teamId ?? "");
  const { run, error } = useAction();
  if (!useCan("member")) return <span className="text-muted">{teams.find((team) => team.id === teamId)?.name}</span>;
  const pick = (next: string) =>
    run(() => {
      show(next);
      return savePerson({ id, teamId: next || null });
    });
  return (
    <>
      <Select
        aria-label={`Team of ${name}`}
        className="w-36"
        none="No team"
        options={teams}
        value={shown}
        onValue={pick}
      />
      <ErrorNotice error={error} />
    </>
  );
}
