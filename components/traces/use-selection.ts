import { useState } from "react";
import type { TraceQuery } from "@/lib/server/services/traces/list";
import type { TraceSelection } from "@/lib/server/services/traces/select";

/**
 * Traces picked one by one outlive paging and filtering, so that one comparison can draw on several pages. "All that
 * match" ends with its filter, so that nobody deletes more than they saw counted.
 */
export function useSelection({ q, format, tag, person, team, project }: TraceQuery, shown: string[], matching: number) {
  const filter = { q, format, tag, person, team, project };
  const filterKey = JSON.stringify(filter);
  const [ids, setIds] = useState<string[]>([]);
  const [allOf, setAllOf] = useState<string | null>(null);
  if (allOf !== null && allOf !== filterKey) setAllOf(null);
  const isAll = allOf === filterKey;
  const selection: TraceSelection = isAll ? { filter } : { ids };

  function reset(all: boolean) {
    setIds([]);
    setAllOf(all ? filterKey : null);
  }

  return {
    selection,
    matching,
    count: isAll ? matching : ids.length,
    has: (id: string) => isAll || ids.includes(id),
    set(changed: string[], on: boolean) {
      setIds([...(isAll ? shown : ids).filter((id) => !changed.includes(id)), ...(on ? changed : [])]);
      setAllOf(null);
    },
    selectAll: () => reset(true),
    clear: () => reset(false),
  };
}
