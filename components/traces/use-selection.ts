import { useState } from "react";
import type { TraceQuery } from "@/lib/server/services/traces/list";
import type { TraceSelection } from "@/lib/server/services/traces/select";

/** The filter and the page under which a trace was ticked. */
type Seen = Record<"filter" | "page", string>;

interface State {
  /** The filter of which all is selected. Then `marked` holds the exceptions. */
  allOf: string | null;
  marked: Map<string, Seen>;
}

const NOTHING: State = { allOf: null, marked: new Map() };

/**
 * Traces ticked one by one outlive paging and filtering, so that one comparison can draw on several searches. A change
 * takes only those that the list holds now. "All that match" ends with its filter.
 */
export function useSelection({ sort, order, page, ...filter }: TraceQuery, shown: string[], matching: number) {
  const here: Seen = { filter: JSON.stringify(filter), page: `${sort} ${order} ${page}` };
  const [{ allOf, marked }, setState] = useState(NOTHING);
  if (allOf !== null && allOf !== here.filter) setState(NOTHING);
  const isAll = allOf !== null;

  const ids = [...marked.keys()];
  const isListed = (id: string) => {
    const seen = marked.get(id);
    return shown.includes(id) || (seen?.filter === here.filter && seen.page !== here.page);
  };
  const inList = ids.filter(isListed);
  const listedCount = isAll ? matching - inList.length : inList.length;
  const listed: TraceSelection = isAll ? { filter, except: ids } : { filter, only: inList };

  return {
    matching,
    /** Everything that is ticked. */
    all: { selection: isAll ? listed : { ids }, count: isAll ? listedCount : ids.length },
    /** What a change acts on. */
    listed: { selection: listed, count: listedCount },
    has: (id: string) => isAll !== marked.has(id),
    set(changed: string[], on: boolean) {
      const next = new Map(marked);
      for (const id of changed) {
        if (on === isAll) next.delete(id);
        else next.set(id, here);
      }
      setState({ allOf, marked: next });
    },
    selectAll: () => setState({ ...NOTHING, allOf: here.filter }),
    clear: () => setState(NOTHING),
    /** Leaves ticked only what the list does not hold. */
    clearListed: () => setState({ ...NOTHING, marked: new Map([...marked].filter(([id]) => !isAll && !isListed(id))) }),
  };
}
