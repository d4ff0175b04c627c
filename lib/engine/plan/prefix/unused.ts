import { formatCount, formatCountOf } from "@/lib/engine/format";
import { groupBy } from "@/lib/engine/lists";
import { sumOf } from "@/lib/engine/stats/basics";
import { codeOf } from "@/lib/engine/trace/listings";
import type { EntryKind } from "@/lib/engine/trace/types";
import type { Offer, Team } from "../finding";
import type { Remedy } from "../lever";
import type { Evidence } from "../shape";
import { type Listed, type Seen, useKey } from "./observe";

/** What fewer traces than this listed may simply not have been needed yet. */
const LEAST_TRACES = 3;
/** The most expensive are switched off, so that the text to paste can be read, and the spec stays short. */
const MOST_SWITCHES = 20;
const MOST_PLUGINS = 10;

/** Something that one setting turns off, and what that takes out of each trace. */
interface Switch {
  kind: EntryKind | "plugin";
  name: string;
  entries: (Listed & { trace: number; weight: number })[];
}

const LIST = new Intl.ListFormat("en-GB");

/** What the team's prompts listed, apart by whether any of its traces used it. */
export function byUse({ traces }: Team<Seen>) {
  const keys = new Set(traces.flatMap(({ seen }) => seen.used));
  const all = traces.flatMap(({ seen, weight }, trace) => seen.listed.map((entry) => ({ trace, weight, ...entry })));
  const groups = groupBy(all, (entry) => keys.has(useKey(entry)));
  return { used: groups.get(true) ?? [], unused: groups.get(false) ?? [] };
}

const remedyFor = ({ agent, facts }: Team<Seen>, kind: Switch["kind"], names: string[]) =>
  agent?.remedy(`unused-${kind}s`, facts, names) ?? null;

function worthSwitching(team: Team<Seen>, switches: Switch[]): Switch[] {
  const amountOf = ({ entries }: Switch) => sumOf(entries, ({ amount, weight }) => amount * weight);
  return switches
    .filter(({ entries }) => new Set(entries.map(({ trace }) => trace)).size >= LEAST_TRACES)
    .filter(({ kind, name }) => remedyFor(team, kind, [name]))
    .sort((a, b) => amountOf(b) - amountOf(a));
}

function counted(switches: Switch[]): string {
  const nouns = switches.map(({ kind, name }) => {
    const key = kind === "plugin" ? name : useKey({ kind, name });
    return { key, noun: key.startsWith("tool mcp__") ? "MCP server" : kind === "agent" ? "sub-agent type" : kind };
  });
  const groups = [...groupBy(nouns, ({ noun }) => noun)];
  return LIST.format(groups.map(([noun, alike]) => formatCountOf(new Set(alike.map(({ key }) => key)).size, noun)));
}

/** How often a trace needed something that all the others did without: how often the next one is likely to. */
function rarityOf({ traces }: Team<Seen>): Evidence {
  const uses = traces.map(({ seen }) => {
    const listed = new Set(seen.listed.map(useKey));
    return seen.used.filter((key) => listed.has(key));
  });
  const users = groupBy(uses.flat(), (key) => key);
  const alone = uses.filter((keys) => keys.some((key) => users.get(key)?.length === 1)).length;
  const listing = formatCountOf(traces.filter(({ seen }) => seen.listed.length > 0).length, "trace");
  const rare =
    alone > 0 ? ` ${formatCount(alone)} used something that no other trace did, so read the list first.` : "";
  const sample = traces.some(({ weight }) => weight > 1)
    ? " They are a sample, and the other traces were not checked."
    : "";
  return { kind: "recorded", text: `${listing} show what the agent was offered, and none used these.${sample}${rare}` };
}

function offerOf(team: Team<Seen>, switches: Switch[], words: Pick<Offer, "id" | "risk" | "from">): Offer[] {
  if (switches.length === 0) return [];
  const remedies = [...groupBy(switches, ({ kind }) => kind)].flatMap(
    ([kind, alike]) => remedyFor(team, kind, alike.map(({ name }) => name).sort()) ?? [],
  );
  const remedy: Remedy = {
    parts: remedies.flatMap(({ parts }) => parts),
    notes: [...new Set(remedies.flatMap(({ notes }) => notes))],
    verified: remedies.every(({ verified }) => verified),
  };
  const byTrace = groupBy(
    switches.flatMap(({ entries }) => entries),
    ({ trace }) => trace,
  );
  const saved = team.traces.map((_, trace) => sumOf(byTrace.get(trace) ?? [], ({ amount }) => amount));
  const codes = switches.map(({ kind, name }) => codeOf(kind, name)).sort();
  return [
    {
      ...words,
      tier: 1,
      title: `Switch off ${counted(switches)} that no trace used.`,
      remedy,
      saved: saved.map((amount) => ({ low: amount, high: amount })),
      spec: `unlist:names=${codes.join("/")}`,
      evidence: [rarityOf(team)],
    },
  ];
}

/** The two can overlap, which replaying them together settles. */
export function unusedOffers(team: Team<Seen>): Offer[] {
  const { used, unused } = byUse(team);
  const needed = new Set(used.map(({ plugin }) => plugin));
  const plugins = [...groupBy(unused, ({ plugin }) => plugin)].flatMap(([name, entries]): Switch[] =>
    name === undefined || needed.has(name) ? [] : [{ kind: "plugin", name, entries }],
  );
  const singles = [...groupBy(unused, ({ kind, name }) => `${kind} ${name}`).values()].flatMap((entries) =>
    entries.slice(0, 1).map(({ kind, name }) => ({ kind, name, entries })),
  );
  return [
    ...offerOf(team, worthSwitching(team, singles).slice(0, MOST_SWITCHES), {
      id: "unused-setup",
      risk: "The agent can no longer choose them. Another project, or a sub-agent whose log is not here, may need one.",
    }),
    ...offerOf(team, worthSwitching(team, plugins).slice(0, MOST_PLUGINS), {
      id: "unused-plugins",
      risk: "A plugin can also act through hooks or a language server, which the logs do not show. Those stop too.",
      from: "bold",
    }),
  ];
}
