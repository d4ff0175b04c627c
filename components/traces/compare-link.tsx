import { GitCompareArrows } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";

/** The ids travel in the address, and Node refuses a request whose headers pass 16 kB. */
const MAX_TRACES = 150;

export function CompareLink({ ids, label, size }: { ids: string[]; label: string; size?: "sm" }) {
  if (ids.length > MAX_TRACES) return <p className="text-[13px] text-muted">Select up to {MAX_TRACES} to compare.</p>;
  const href = `/comparisons/new?${new URLSearchParams(ids.map((id) => ["trace", id]))}`;
  return (
    <ButtonLink variant="primary" size={size} href={href} prefetch={false}>
      <GitCompareArrows /> {label}
    </ButtonLink>
  );
}
