import { STRATEGIES } from "@/lib/engine/strategies/registry";
import { parseSpec } from "@/lib/engine/strategies/spec";

/** What to build into an agent's loop for it to do what a spec says. */
export function stepsToImplement(spec: string): string[] {
  const { stages, traits } = parseSpec(spec);
  const rules = stages.map(
    ({ name, detail }) => `${STRATEGIES.find((family) => family.name === name)?.explanation} ${detail}.`,
  );
  const breakpoints = stages.some(({ options }) => options.breakpoint === true)
    ? [
        "Where the provider takes cache breakpoints, set one after the newest masked result. When the edge moves, keep one on the old edge for that request.",
      ]
    : [];
  return [
    ...rules,
    ...breakpoints,
    ...(traits.recalls
      ? ["Give each masked or cut result an id, and the model a tool that returns its text by that id."]
      : []),
    ...(stages.some(({ traits, options }) => traits.prunes && options.keep !== 0)
      ? ["Where the provider takes cache breakpoints, set one after each of the last two steps that were pruned."]
      : []),
    "Between edits, send the history exactly as it was sent before, so that it stays cached. Never drop the task, or part a tool call from its result.",
  ];
}
