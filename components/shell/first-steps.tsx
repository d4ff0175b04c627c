import { Check } from "lucide-react";
import { cn } from "@/components/ui/cn";
import { Titled } from "@/components/ui/titled";

const STEPS = [
  { title: "Add logs", detail: "Your agents already write them. Drop them here, or sync a machine." },
  { title: "See the spend", detail: "By day, person, project and model, down to the call." },
  { title: "Get a plan", detail: "The settings to paste, what each saves and what it risks." },
];

/** The way from an empty workspace to a plan. `at` counts from 0, and past the first step only the titles are left. */
export function FirstSteps({ at }: { at: number }) {
  const isBrief = at > 0;
  return (
    <ol
      aria-label="Steps"
      className={
        isBrief ? "flex gap-x-3 max-sm:grow max-sm:justify-between sm:gap-x-8" : "grid gap-x-8 gap-y-3 md:grid-cols-3"
      }
    >
      {STEPS.map((step, index) => (
        <li
          key={step.title}
          aria-current={index === at ? "step" : undefined}
          className={cn("flex", isBrief ? "items-center gap-1.5 sm:gap-2" : "gap-3")}
        >
          <span
            className={cn(
              "grid shrink-0 place-items-center rounded-full font-medium text-xs",
              isBrief ? "size-5" : "size-6",
              index === at ? "bg-accent text-on-accent" : "border border-line-strong text-muted",
            )}
          >
            {index < at ? <Check role="img" aria-label="Done" className="size-3" /> : index + 1}
          </span>
          {isBrief ? (
            <span className={cn("font-medium text-[13px]", index !== at && "text-muted")}>{step.title}</span>
          ) : (
            <Titled {...step} className="pt-0.5" />
          )}
        </li>
      ))}
    </ol>
  );
}
