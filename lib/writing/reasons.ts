import type { RejectionReason } from "@/lib/strategies/types";

export const REJECTION_LABELS: Record<RejectionReason, string> = {
  empty: "No text",
  "cut-off": "Cut off",
  "lost-action": "Lost the next action",
  "lost-number": "Lost a number",
  "lost-identifier": "Lost an identifier",
  invented: "Invented a number or an identifier",
  "too-long": "Too long",
  "too-short": "Too short",
  "invalid-patch": "Invalid patch",
  copied: "Copied the original",
};
