import { dayOf } from "@/lib/engine/calendar";
import type { Change } from "@/lib/engine/plan/changes/kind";
import { toFigures } from "@/lib/engine/trace/figures/reduce";
import { followedIn, resultOf } from "@/tests/follow-traces";
import { readSessions } from "@/tests/read-sessions";
import type { Run } from "../scenarios";

const HASH_KEY = "k".repeat(43);

/** What the product says of a change from the logs of some runs, with their text and without. */
export function followUps(change: Change, ...runs: Run[]) {
  const traces = runs.flatMap(({ logs }) => readSessions([logs], () => {}));
  // A run with pauses dates its calls back, perhaps to the day before.
  const day = dayOf(Date.now() - 86_400_000);
  const forms = [traces, traces.map((trace) => toFigures(trace, HASH_KEY))];
  return Promise.all(forms.map((form) => resultOf(followedIn(form, change, day))));
}
