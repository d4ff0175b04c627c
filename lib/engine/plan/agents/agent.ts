import type { z } from "zod";
import type { AgentFacts } from "@/lib/engine/replay/trace-facts";
import { parseSpec, type Strategy } from "@/lib/engine/strategies/spec";
import type { Json, JsonObject } from "@/lib/engine/strategies/types";
import type { ChoiceName, Lever, Option, Paste, Remedy } from "../lever";
import type { Connect } from "./connect";

export interface Recipe {
  where: string;
  /** What to paste there. */
  text: string;
  /** Where the real setting differs from the simulation, or whom it applies to. */
  note: string | null;
  source: string;
}

/** The real agent was run without and with a setting, and the prediction held. Or else why not, which users are told. */
export type Verified = true | { whyNot: string };

export interface Agent {
  name: string;
  serves(facts: AgentFacts): boolean;
  /** Null if the agent cannot run this strategy without custom code. */
  recipe(strategy: Strategy, facts: AgentFacts): Recipe | null;
  levers: AgentLever[];
  /** The setting that carries out a finding, such as "standard-speed". Null if the agent has none. */
  remedy(name: string, facts: AgentFacts, detail?: Json): Remedy | null;
  /** By the id of each lever and the name of each remedy. */
  verified: Record<string, Verified>;
  /** One paste for each file that the parts go in. */
  write(parts: Json[]): Paste[];
  /** An agent without it is given the base URL and the key. */
  connect?: Connect;
}

export interface AgentLever extends Lever {
  /** Null where the agent cannot be set to this spec, which then leaves such a trace as it is. */
  option(spec: string, facts: AgentFacts): Option | null;
  /** One of its specs that newer versions have by default, and the sentence that says so. */
  newDefault?: { spec: string; text: string };
  /** The agent compacts so far below the value that it is set to. */
  reserveTokens?: number;
}

/** The piece of configuration that carries out one stage. */
export interface Change<Part> {
  part: Part;
  notes?: (string | false)[];
}

/** A part that is typed into a terminal, and goes in no file. */
export type Commands = { commands: string[] };

const isCommands = (part: Json): part is Commands => isTable(part) && "commands" in part;

type Setting<Part> = (options: unknown, facts: AgentFacts) => Change<Part> | null;

/** `accepted` must be strict, so that an option which the agent lacks gives no recipe, even one added later. */
export function setting<Schema extends z.ZodType, Part>(
  accepted: Schema,
  change: (options: z.output<Schema>, facts: AgentFacts) => Change<Part> | null,
): Setting<Part> {
  return (options, facts) => {
    const parsed = accepted.safeParse(options);
    return parsed.success ? change(parsed.data, facts) : null;
  };
}

export interface LeverDefinition extends Omit<AgentLever, "option"> {
  /** One plain sentence, from the spec's options and the settings that carry it out. */
  title(value: { options: Record<string, unknown>; settings: JsonObject }): string;
  risk: string;
  verified: Verified;
  /** For a value that is too bold for some choices, whatever facts it keeps. */
  from?(options: Record<string, unknown>): ChoiceName | undefined;
}

export interface RemedyDefinition<Part> {
  verified: Verified;
  change(facts: AgentFacts, detail?: Json): Change<Part> | null;
}

/** `settings` is needed unless the parts are objects of the agent's own setting names. */
type Text = Omit<Recipe, "note"> & { settings?: JsonObject };

interface Definition<Part> extends Pick<Agent, "name" | "serves" | "connect"> {
  /** By the name of the strategy that each carries out. */
  settings: Record<string, Setting<Part>>;
  /** Each of their specs is one that `settings` carries out. */
  levers?: LeverDefinition[];
  remedies?: Record<string, RemedyDefinition<Part>>;
  /** One text for each place that the parts go in. */
  write(parts: Part[]): Text | Text[];
}

const notesOf = (changes: Change<unknown>[]) =>
  changes.flatMap((change) => change.notes ?? []).filter((note) => note !== false);

export function defineAgent<Part = object>(definition: Definition<Part>): Agent {
  const { settings, write, levers = [], remedies = {}, ...agent } = definition;
  const changesFor = ({ stages }: Strategy, facts: AgentFacts) => {
    const changes = stages.flatMap(({ name, options }) => settings[name]?.(options, facts) ?? []);
    // A setting holds one value, so a strategy cannot use it twice.
    const distinct = new Set(stages.map(({ name }) => name)).size;
    return changes.length < stages.length || distinct < stages.length ? null : changes;
  };
  const pastes = (parts: Json[]): Paste[] =>
    [write(parts as Part[])]
      .flat()
      .map(({ where, text, source, settings = JSON.parse(toJson(parts as object[])) }) => ({
        settings,
        file: where,
        text,
        source,
      }));
  const toRemedy = (changes: Change<Part>[], verified: Verified): Remedy => ({
    parts: changes.map(({ part }) => part as Json),
    notes: [...notesOf(changes), ...(verified === true ? [] : [verified.whyNot])],
    verified: verified === true,
  });
  return {
    ...agent,
    recipe(strategy, facts) {
      const changes = changesFor(strategy, facts);
      if (!changes) return null;
      const [{ where, text, source }, ...others] = [write(changes.map(({ part }) => part))].flat() as [Text, ...Text[]];
      const notes = [...others.map((other) => `${other.where} also needs: ${other.text}.`), ...notesOf(changes)];
      return { where, text, source, note: notes.join(" ") || null };
    },
    levers: levers.map(({ title, risk, verified, from, ...lever }) => ({
      ...lever,
      option(spec, facts) {
        const strategy = parseSpec(spec);
        const changes = changesFor(strategy, facts);
        if (!changes) return null;
        const [remedy, options] = [toRemedy(changes, verified), strategy.stages[0]?.options ?? {}];
        return {
          title: title({ options, settings: pastes(remedy.parts)[0]?.settings ?? {} }),
          risk,
          remedy,
          from: from?.(options),
        };
      },
    })),
    remedy(name, facts, detail) {
      const remedy = remedies[name];
      const change = remedy?.change(facts, detail);
      return remedy && change ? toRemedy([change], remedy.verified) : null;
    },
    verified: Object.fromEntries([
      ...levers.map(({ id, verified }) => [id, verified]),
      ...Object.entries(remedies).map(([name, { verified }]) => [name, verified]),
    ]),
    write(parts) {
      const inFile = parts.filter((part) => !isCommands(part));
      const text = parts.flatMap((part) => (isCommands(part) ? part.commands : [])).join("\n");
      const files = pastes(inFile);
      if (!text) return files;
      return [
        ...(inFile.length > 0 ? files : []),
        { settings: {}, file: "A terminal", text, source: files[0]?.source ?? "" },
      ];
    },
  };
}

const isTable = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

function merged(old: unknown, added: unknown): unknown {
  if (Array.isArray(old) && Array.isArray(added)) return [...old, ...added];
  if (!isTable(old) || !isTable(added)) return added;
  return { ...old, ...Object.fromEntries(Object.entries(added).map(([key, value]) => [key, merged(old[key], value)])) };
}

/** One object of them all. Lists are joined. */
export function toJson(parts: object[]): string {
  return JSON.stringify(parts.reduce<unknown>(merged, {}), null, 2);
}

/** For an agent whose settings are one JSON object. */
export function jsonIn(where: string, source: string) {
  return (parts: object[]) => ({ where, text: toJson(parts), source });
}
