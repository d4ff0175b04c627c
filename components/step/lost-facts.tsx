import { blockName } from "@/components/trace/names";
import { type Place, stepHref } from "@/components/trace/step-href";
import { Section } from "@/components/ui/card";
import { MaybeLink } from "@/components/ui/link";
import { Term } from "@/components/ui/term";
import { formatCount, formatCountOf } from "@/lib/engine/format";
import type { LostFact, StepView } from "@/lib/engine/replay/step-view";

type Props = { path: string; place: Place };

function FactList({ facts, path, place }: Props & { facts: LostFact[] }) {
  return (
    <ul>
      {facts.map(({ text, lastSeenIn }, index) => (
        <li key={text ?? index} className="flex flex-wrap items-center justify-between gap-x-4 px-4 py-1.5">
          {text === null ? (
            <span className="text-muted text-xs">Known only by its hash</span>
          ) : (
            <bdi className="min-w-0 flex-1 basis-40 truncate font-mono text-xs" title={text}>
              {text}
            </bdi>
          )}
          <MaybeLink
            href={stepHref(path, { ...place, step: lastSeenIn.step, block: lastSeenIn.id })}
            className="link max-w-full truncate text-xs leading-6"
          >
            Last seen in step {formatCount(lastSeenIn.step + 1)}, {blockName(lastSeenIn)}
          </MaybeLink>
        </li>
      ))}
    </ul>
  );
}

export function LostFacts({ facts: { needed, missed, lost }, ...link }: Props & { facts: StepView["facts"] }) {
  const assumed = lost.filter((fact) => fact.assumed);
  return (
    <Section
      title="Facts lost"
      description={
        <>
          <Term explanation="A path, identifier, number or quoted passage that this call used and that the recorded prompt held. Without it the agent would probably spend a call on fetching it again.">
            Facts
          </Term>{" "}
          that the call used and the strategy's prompt lacks.
        </>
      }
      card="max-h-72 overflow-y-auto py-1 text-[13px]"
    >
      {missed === 0 && (
        <p className="px-4 py-1.5 text-muted">
          {needed === 0
            ? "This call needed no fact from its history."
            : `None. The call needed ${formatCountOf(needed, "fact")} from its history.`}
        </p>
      )}
      {assumed.length < lost.length && <FactList facts={lost.filter((fact) => !fact.assumed)} {...link} />}
      {assumed.length > 0 && (
        <>
          <p className="px-4 pt-2 text-muted text-xs">
            <span className="font-medium text-ink">Assumed.</span> Only the estimated summary holds these, so they count
            as lost.
          </p>
          <FactList facts={assumed} {...link} />
        </>
      )}
      {missed > lost.length && <p className="px-4 py-2 text-muted">and {formatCount(missed - lost.length)} more</p>}
    </Section>
  );
}
