import { Card, Section } from "@/components/ui/card";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { formatCount, formatCountOf, formatTokens, formatUsd } from "@/lib/format";
import type { TraceProfile } from "@/lib/replay/profile";

const APART = [
  { kind: "nested", label: "Nested calls", evidence: "Recorded only in a parent's progress reports" },
  {
    kind: "compaction",
    label: "Compaction calls",
    evidence: "Estimated: the log omits the call that wrote the summary",
  },
  { kind: "call", label: "Calls without usage", evidence: "Estimated from their text" },
] as const;

export function CallsApart({ profile: { apart } }: { profile: TraceProfile }) {
  const rows = APART.filter(({ kind }) => apart[kind].calls > 0);
  if (rows.length === 0) return null;
  return (
    <Section title="Not in the total" description="Calls that were made but are left out of every figure above.">
      <Card>
        <Table label="Not in the total">
          <thead>
            <Tr>
              <Th>Kind</Th>
              <Th numeric>Calls</Th>
              <Th numeric className="max-sm:hidden">
                Input tokens
              </Th>
              <Th numeric>Cost</Th>
            </Tr>
          </thead>
          <tbody>
            {rows.map(({ kind, label, evidence }) => (
              <Tr key={kind} className="*:py-2">
                <Td className="w-full">
                  <span className="mr-2 font-medium max-sm:block">{label}</span>
                  <span className="text-muted">{evidence}</span>
                </Td>
                <Td numeric className="text-muted">
                  {formatCount(apart[kind].calls)}
                </Td>
                <Td numeric className="text-muted max-sm:hidden">
                  {formatTokens(apart[kind].input)}
                </Td>
                <Td numeric className="font-medium">
                  {formatUsd(apart[kind].costUsd)}
                </Td>
              </Tr>
            ))}
          </tbody>
        </Table>
      </Card>
    </Section>
  );
}

export function Assumptions({ profile, secretsMasked }: { profile: TraceProfile; secretsMasked: number }) {
  const notes = [
    profile.evidence === "recorded"
      ? "Each call's total is recorded. Its split among blocks is estimated from their text, scaled to that total."
      : "Sizes are counted from the text, and cache hits follow the provider's published rules where they are known.",
    profile.unit === "usd" &&
      "Prices are the list prices on the day of each call, unless Settings has a discount or your own price. A subscription may have cost less.",
    secretsMasked > 0
      ? `${formatCountOf(secretsMasked, "secret")} masked before the log was stored.`
      : "No secret of a known form was found in the log.",
  ];
  return (
    <Section title="Assumptions">
      <ul className="grid list-disc gap-1 pl-4 text-[13px] text-muted">
        {notes.map((note) => note && <li key={note}>{note}</li>)}
      </ul>
    </Section>
  );
}
