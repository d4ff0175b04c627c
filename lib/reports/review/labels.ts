import { FORMATS } from "@/lib/engine/importers";
import { EPISODE_FORMAT } from "@/lib/engine/trace/episode";
import { DIMENSIONS, type Dimension, type Filter, type Names } from "./report";

export function agentName(format: string): string {
  return [...FORMATS, EPISODE_FORMAT].find(({ id }) => id === format)?.label ?? format;
}

export const FORMER_MEMBER = "A former member";

const NOUNS = { project: "Project", person: "Person", team: "Team", tag: "Tag", tool: "Tool", trace: "Trace" };
const WITHOUT = {
  project: "No project",
  person: FORMER_MEMBER,
  team: "No team",
  tag: "No tags",
  model: "Unnamed model",
};
const GONE = { person: FORMER_MEMBER, team: "A deleted team" };

/** A decision's owner is a person too. */
export const isPerson = (label: string) => /^(Person|Owner) /.test(label);

/** Stands between a report and private text. It numbers things in the order in which it first meets them. */
export class Labels {
  readonly names: Names = {};
  readonly traceIds: Record<string, string> = {};
  private readonly known = new Map<string, Map<string, string>>();

  /** `owners` gives the person, team or project that an id stands for. Several ids can stand for one. */
  constructor(private readonly owners: ReadonlyMap<string, { id: string; name: string }>) {}

  of(kind: Dimension | "tool" | "trace", given: string): string {
    const owner = this.owners.get(given);
    const key = owner?.id ?? given;
    if (kind === "agent") return agentName(key);
    if (key === "" && kind !== "tool" && kind !== "trace") return WITHOUT[kind];
    if (kind === "model") return key;
    const labels = this.known.get(kind) ?? new Map<string, string>();
    const label = labels.get(key) ?? `${NOUNS[kind]} ${labels.size + 1}`;
    this.known.set(kind, labels.set(key, label));
    if (kind === "trace") this.traceIds[label] = key;
    else if (owner) this.names[label] = owner.name;
    else if (kind === "person" || kind === "team") this.names[label] = GONE[kind];
    else this.names[label] ??= kind === "project" ? this.shortened(key) : key;
    return label;
  }

  /** An older filter or decision has a logged path for a project. Its last folder names it, unless that name is taken. */
  private shortened(project: string): string {
    const folder = project.split(/[/\\]/).findLast(Boolean) ?? project;
    return Object.values(this.names).includes(folder) ? project : folder;
  }

  filters(filter: Filter) {
    return DIMENSIONS.flatMap((dimension) =>
      filter[dimension] ? { dimension, label: this.of(dimension, filter[dimension]) } : [],
    );
  }

  group({ agent, project }: { agent: string; project: string }) {
    return { agent: agentName(agent), project: project === "" ? null : this.of("project", project) };
  }
}
