import { type Setting, toSetting, toSpec } from "@/components/new-comparison/setting";
import type { Cast, Player } from "@/lib/runs/cast";
import type { Environment } from "@/lib/runs/environments/types";
import type { RunPlan } from "@/lib/runs/plan";
import { REFERENCE } from "@/lib/runs/reference";
import type { RunTemplate } from "@/lib/runs/templates";
import type { RunRequest } from "@/lib/services/runs/request";
import type { SavedTaskFile } from "@/lib/services/runs/task-files";
import type { OptionField } from "@/lib/strategies/fields";

export type EnvironmentForm = Omit<Environment, "options" | "setUp"> & { fields: OptionField[] };

/** A model as the form holds it. Without a connection it is the rule-based agent. */
export type ModelDraft = Pick<Player, "model" | "settings"> & { key: number; connectionId: string | null };

/** A run as the form holds it. Numbers are text, and an empty one takes its default. */
export interface Draft extends Record<"steps" | "seeds" | "budget" | "maxOutputTokens" | "concurrency", string> {
  environment: string;
  options: Record<string, string>;
  taskFile: SavedTaskFile | null;
  agents: ModelDraft[];
  writer: ModelDraft | null;
  settings: Setting[];
  nativeTools: boolean;
}

export interface DraftProps {
  draft: Draft;
  onChange(change: Partial<Draft>): void;
}

let lastKey = 0;

export function newModel(connection?: { id: string; models: string[] }): ModelDraft {
  const model = connection ? (connection.models[0] ?? "") : REFERENCE.model;
  return { key: ++lastKey, connectionId: connection?.id ?? null, model, settings: {} };
}

export function fromTemplate({ environment, specs, steps, budgetTokens }: RunTemplate["plan"]) {
  return {
    ...{ environment, options: {}, taskFile: null },
    settings: specs.map(toSetting),
    steps: steps.join(", "),
    budget: String(budgetTokens ?? ""),
  };
}

export function toDraft({ plan, cast }: { plan: RunPlan; cast: Cast }): Draft {
  const toModel = ({ connection, ...player }: Player) => ({
    ...player,
    key: ++lastKey,
    connectionId: connection?.id ?? null,
  });
  return {
    ...fromTemplate(plan),
    options: Object.fromEntries(Object.entries(plan.options).map(([name, value]) => [name, String(value)])),
    agents: cast.agents.map(toModel),
    writer: cast.writer && toModel(cast.writer),
    seeds: String(plan.seeds),
    maxOutputTokens: String(plan.maxOutputTokens),
    concurrency: String(plan.concurrency),
    nativeTools: plan.nativeTools,
  };
}

export function toNumber(text: string): number | undefined {
  return text.trim() === "" ? undefined : Number(text);
}

function optionValue({ type }: OptionField, text: string) {
  return type === "string" ? text : type === "boolean" ? text === "true" : Number(text);
}

export function toRequest(draft: Draft, { fields }: EnvironmentForm): RunRequest {
  const { environment, options, agents, writer, nativeTools } = draft;
  const given = fields.flatMap((field) => {
    const text = options[field.name];
    return text ? [[field.name, optionValue(field, text)]] : [];
  });
  const plan = {
    ...{ environment, nativeTools, options: Object.fromEntries(given) },
    specs: draft.settings.filter(({ ticked }) => ticked).map(toSpec),
    steps: (draft.steps.match(/\d+/g) ?? []).map(Number),
    seeds: toNumber(draft.seeds),
    budgetTokens: toNumber(draft.budget),
    maxOutputTokens: toNumber(draft.maxOutputTokens),
    concurrency: toNumber(draft.concurrency),
  };
  return { agents, writer, taskFileId: draft.taskFile?.id, plan };
}
