import { chargesOf } from "@/lib/engine/billing/charges";
import { groupBy } from "@/lib/engine/lists";
import { termsUnder } from "@/lib/engine/replay/scenario";
import { sumOf } from "@/lib/engine/stats/basics";
import { parseModelName } from "@/lib/engine/trace/model-names";
import { isInRole, type Kind, ownCalls, signOfMost } from "../kind";
import type { SettingOf } from "../setting";

/** Of the earlier calls. The saving ranges over every model that had as many. */
const LEAST_SHARE = 0.15;

type Uses = [model: string, calls: number][];

const isSame = (logged: string | null, model: string) =>
  logged !== null && parseModelName(logged).plain === parseModelName(model).plain;

function merged(uses: Uses): Uses {
  const groups = [...groupBy(uses, ([model]) => model)];
  return groups.map(([model, alike]): Uses[0] => [model, sumOf(alike, ([, n]) => n)]).sort(([, a], [, b]) => b - a);
}

export const model: Kind<SettingOf<"model">, Uses, string[]> = {
  isHabit: true,
  changesConduct: true,
  read(trace, { setting }) {
    const nested = setting.subagents ? chargesOf(trace).filter(({ kind }) => kind === "nested") : [];
    const calls = [...ownCalls(trace.threads.filter((thread) => isInRole(thread, setting))), ...nested];
    const models = calls.flatMap((call) => call.model ?? []);
    const others = models.filter((logged) => !isSame(logged, setting.model));
    return {
      sign: signOfMost(models.length - others.length, others.length),
      seen: merged(others.map((logged) => [logged, 1])),
    };
  },
  oldOf(earlier) {
    const uses = merged(earlier.flat());
    const least = LEAST_SHARE * sumOf(uses, ([, calls]) => calls);
    return uses.filter(([, calls], rank) => rank === 0 || calls >= least).map(([name]) => name);
  },
  describe: (models) => models.join(" and "),
  undo: (models, { setting }, prices) =>
    models.map((old) => ({
      thread(thread) {
        if (!isInRole(thread, setting)) return null;
        const terms = thread.terms.map((recorded) =>
          isSame(recorded.model, setting.model) ? termsUnder(recorded, { model: old }, prices) : recorded,
        );
        return { thread: { ...thread, terms } };
      },
      modelOf: (call) =>
        setting.subagents && call.kind === "nested" && isSame(call.model, setting.model) ? old : null,
    })),
};
