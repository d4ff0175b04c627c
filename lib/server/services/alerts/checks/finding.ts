import type { AlertKind, AlertRules, Figures } from "@/lib/reports/alerts";
import type { Context } from "../../service";
import type { Moment } from "../../workspaces/moment";

/** Something worth saying. A check finds it for as long as it is true, and it is said once. */
export interface Finding {
  kind: AlertKind;
  title: string;
  detail: string;
  path: string;
  figures: Figures;
  /** Names it. Ids, days and numbers only. */
  key: string;
  /** The keys of findings that would add nothing after this one. */
  covers?: string[];
  /** For how many days its keys stay silent. */
  silentDays: number;
}

export type Check = (context: Context, moment: Moment, rules: AlertRules) => Promise<Finding[]>;

type SpendView = Partial<Record<"month" | "day" | "team" | "project" | "person" | "agent", string | null>>;

export const PATHS = {
  spend: (view: SpendView) =>
    `/spend?${new URLSearchParams(Object.entries(view).filter((pair): pair is [string, string] => Boolean(pair[1])))}`,
  trace: (id: string) => `/traces/${id}`,
  review: (id: string) => `/reviews/${id}`,
  machines: "/settings/machines",
};
