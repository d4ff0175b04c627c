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
