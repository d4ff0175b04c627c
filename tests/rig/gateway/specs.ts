import { STRATEGIES } from "@/lib/engine/strategies/registry";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { isUnchanged, objectionTo } from "@/lib/gateway/arms";

/** Where a strategy's defaults would leave a task of this size nearly as it is. */
const OPTIONS: Record<string, string> = {
  window: "steps=8,every=4",
  mask: "keep=2,every=10",
  truncate: "tokens=500",
  summary: "trigger=40000",
};

/** Every strategy that the gateway offers for a model, but for those that need LLMLingua's weights. */
export async function offeredSpecs(model: string, own: Record<string, string> = {}): Promise<string[]> {
  const options = { ...OPTIONS, ...own };
  const strategies = STRATEGIES.map(({ name }) => parseSpec(options[name] ? `${name}:${options[name]}` : name));
  const changing = strategies.filter((strategy) => !isUnchanged(strategy) && !strategy.traits.prunes);
  const objections = await Promise.all(changing.map((strategy) => objectionTo(strategy, model)));
  return changing.filter((_, index) => objections[index] === null).map(({ spec }) => spec);
}
