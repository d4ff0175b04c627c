import type { ReportKind } from "@/lib/reports/header";

/** Where a workspace opens. */
export const HOME = "/spend";

/** The pages of the main navigation that other pages lead back to. */
export const LISTS = {
  spend: { href: HOME, label: "Spend" },
  plan: { href: "/plan", label: "Plan" },
  traces: { href: "/traces", label: "Traces" },
  reports: { href: "/reports", label: "Reports" },
  gateway: { href: "/gateway", label: "Gateway" },
  lab: { href: "/runs", label: "Lab" },
};

export function listOf(kind: ReportKind) {
  return kind === "run" ? LISTS.lab : kind === "experiment" ? LISTS.gateway : LISTS.reports;
}
