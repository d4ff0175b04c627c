import { ArrowRight } from "lucide-react";
import { cookies } from "next/headers";
import { FirstSteps } from "@/components/shell/first-steps";
import { LISTS } from "@/components/shell/lists";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { MarkSeen } from "./seen";

/** Someone who has seen the sample data's plan has yet to see their own. */
const cookieOf = (generated: boolean) => (generated ? "turnweigh.saw-sample-plan" : "turnweigh.saw-plan");

export const PlanSeen = ({ generated }: { generated: boolean }) => <MarkSeen cookie={cookieOf(generated)} />;

/** The last of a newcomer's three steps, until they have taken it. */
export async function LeadToPlan({ generated }: { generated: boolean }) {
  if ((await cookies()).has(cookieOf(generated))) return null;
  return (
    <Card className="flex flex-wrap items-center justify-between gap-3 px-4 py-2.5 print:hidden">
      <FirstSteps at={1} />
      <ButtonLink href={LISTS.plan.href} variant="primary" size="sm" className="max-sm:grow">
        Get the plan <ArrowRight />
      </ButtonLink>
    </Card>
  );
}
