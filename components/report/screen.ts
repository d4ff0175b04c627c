import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { MenuItem } from "@/components/ui/menu";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import type { ReportHeader } from "@/lib/reports/header";

export type Query = Record<string, unknown>;

/** What a kind of report puts in the frame of its page. */
export interface ReportView {
  /** For the line under the title, after its kind and scope. */
  facts?: string[];
  /** Leads that line. */
  badge?: ReactNode;
  /** Its own, beside those that every report has. */
  actions?: ReactNode;
  /** The form, filled in from this report. */
  again?: string;
  /** What its figures allow. By default it can be shared and exported once it has any. */
  offers?: { share: boolean; export: boolean };
  /** The minimum of facts kept that the reader chose, which a link or a file keeps. */
  floor?: number;
  /** The same, for a report with a plan. */
  choice?: ChoiceName;
  exportsPlan?: boolean;
  /** Names the export that has a row for each part, where the parts are not steps. */
  detailed?: { label: string; hint: string };
  work?: Work;
  /** Beside the notice that it is a sample. */
  sampleRunId?: string;
  /** What is ready before the rest, and so stands above the progress. */
  answer?: ReactNode;
  sections: ReactNode;
}

/** How far a report has come, in its own terms. */
export interface Work {
  heading: string;
  /** Names the progress bar. */
  label: string;
  done: string;
  share?: number;
  /** More to know while it works. */
  note?: ReactNode;
  /** What there is to show for it if it stopped early. False if it says why itself. */
  left?: string | false;
}

/** One kind of report, as the list and the signed-in page show it. */
export interface Screen {
  /** In the plural, as in the middle of a sentence. */
  name: string;
  icon: LucideIcon;
  /** What it is good for, said while there is none. */
  pitch: string;
  /** The ways to make one, the usual one first. */
  makers: [MenuItem, ...MenuItem[]];

  view(report: ReportHeader, query: Query): Promise<ReportView>;
}
