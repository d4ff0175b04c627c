import { Can } from "@/components/shell/can";
import { Section } from "@/components/ui/card";
import { Link } from "@/components/ui/navigation";
import { Titled } from "@/components/ui/titled";
import { TEMPLATES } from "@/lib/engine/lab/templates";

const EXPERIMENTS = [
  ...TEMPLATES.map(({ name, label, explanation }) => ({ href: `/runs/new?template=${name}`, label, explanation })),
  {
    href: "/runs/new/paired?template",
    label: "Reasoning after a rewrite",
    explanation:
      "A paired experiment: freeze a history, change only its past reasoning, and measure how long the model reasons next.",
  },
];

export function PapersExperiments() {
  return (
    <Can atLeast="member">
      <Section
        title="Repeat an experiment"
        description="From the papers on SKILL.state and on reasoning compaction. Each opens with its estimate."
        className="mt-2"
      >
        <div className="grid gap-3 md:grid-cols-2">
          {EXPERIMENTS.map(({ href, label, explanation }) => (
            <Link key={href} href={href} className="rounded-lg border bg-surface p-3.5 hover:bg-subtle">
              <Titled title={label} detail={explanation} />
            </Link>
          ))}
        </div>
      </Section>
    </Can>
  );
}
