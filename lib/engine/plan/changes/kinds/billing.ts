import { sumOf } from "@/lib/engine/stats/basics";
import type { Service } from "@/lib/engine/trace/usage";
import { agentThreads, isInRole, type Kind, ownCalls, signOfMost } from "../kind";
import type { SettingOf } from "../setting";

export const cacheLifetime: Kind<SettingOf<"cache-lifetime">, null, null> = {
  // Claude Code picks a lifetime by how it is paid for.
  leastLater: 0.9,
  read({ threads }, { setting }) {
    const calls = ownCalls(threads.filter((thread) => isInRole(thread, setting)));
    const long = sumOf(calls, ({ usage }) => usage?.cacheWriteLong ?? 0);
    const short = sumOf(calls, ({ usage }) => usage?.cacheWrite ?? 0);
    return { sign: setting.ttl === "1h" ? signOfMost(long, short) : signOfMost(short, long), seen: null };
  },
  oldOf: () => null,
  describe: (_, { setting }) => `A cache of ${setting.ttl === "1h" ? "five minutes" : "an hour"}`,
  undo: (_, { setting }) => [
    {
      thread: (thread) =>
        isInRole(thread, setting) ? { thread, spec: `cache:ttl=${setting.ttl === "1h" ? "5m" : "1h"}` } : null,
    },
  ],
};

type Speed = Pick<Service, "speed" | "tier">;

const paysForSpeed = ({ speed, tier }: Speed) => speed === "fast" || tier === "priority" || tier === "ultrafast";

export const service: Kind<SettingOf<"service">, Speed, Speed> = {
  isHabit: true,
  // Few teams pay for speed in every conversation.
  mostEarlier: 0.9,
  read(trace, { setting }) {
    const usages = ownCalls(agentThreads(trace)).flatMap(({ usage }) => usage ?? []);
    const old = usages.filter((usage) => (setting.tier === "flex" ? usage.tier !== "flex" : paysForSpeed(usage)));
    const { speed, tier } = old[0] ?? {};
    return { sign: signOfMost(usages.length - old.length, old.length), seen: { speed, tier } };
  },
  oldOf: (earlier) => earlier.at(-1) ?? {},
  describe: ({ speed, tier = "standard" }) => (speed ? "Fast mode" : `The ${tier} tier`),
  undo: (old) => [
    {
      thread(thread) {
        const terms = thread.terms.map((recorded) => {
          const service = { region: recorded.served?.service.region, ...old };
          return { ...recorded, served: { ...recorded.served, service } };
        });
        return { thread: { ...thread, terms } };
      },
    },
  ],
};
