import { Card, Section } from "@/components/ui/card";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { formatCount, formatPercent, formatTokens, formatUsd } from "@/lib/format";
import { ratio } from "@/lib/stats/basics";
import type { ReportProps } from "./parts";

const PORTIONS = [
  { key: "recorded", name: "Recorded", text: "The log states the usage, and the price is known. This is the spend." },
  { key: "estimated", name: "Estimated", text: "The log states no usage, so it is worked out from the text." },
  { key: "unpriced", name: "Unpriced", text: "No price is known for the model." },
  { key: "undated", name: "Undated", text: "The log gives no date, so these calls belong to no period." },
  { key: "nested", name: "Nested", text: "Sub-agents’ calls that are known only from their parent’s log." },
] as const;

export function Coverage({ report: { coverage } }: ReportProps) {
  const { recorded, estimated, unpriced } = coverage;
  const share = (tokens: number) =>
    formatPercent(ratio(tokens, recorded.tokens + estimated.tokens + unpriced.tokens) ?? 0);
  return (
    <Section
      title="What the total covers"
      description={`Of the period’s tokens, ${share(estimated.tokens)} are estimated and ${share(unpriced.tokens)} are unpriced. Only recorded calls are in the figures above.`}
      className="break-inside-avoid"
    >
      <Card>
        <Table label="What the total covers">
          <thead>
            <Tr>
              <Th>Usage</Th>
              <Th numeric>Calls</Th>
              <Th numeric className="max-sm:hidden">
                Tokens
              </Th>
              <Th numeric>Cost</Th>
            </Tr>
          </thead>
          <tbody>
            {PORTIONS.filter(({ key }) => coverage[key].calls > 0).map(({ key, name, text }) => {
              const { calls, tokens, usd } = coverage[key];
              const qualifier = key === "recorded" ? "" : key === "estimated" ? "about " : "at least ";
              return (
                <Tr key={key}>
                  <Td>
                    <span className="font-medium">{name}.</span> <span className="text-muted">{text}</span>
                  </Td>
                  <Td numeric>{formatCount(calls)}</Td>
                  <Td numeric className="max-sm:hidden">
                    {formatTokens(tokens || null)}
                  </Td>
                  <Td numeric>{usd === 0 && key !== "recorded" ? "unknown" : qualifier + formatUsd(usd)}</Td>
                </Tr>
              );
            })}
          </tbody>
        </Table>
      </Card>
    </Section>
  );
}
