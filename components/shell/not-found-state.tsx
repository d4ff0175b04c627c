import { SearchX } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export function NotFoundState() {
  return (
    <EmptyState
      icon={SearchX}
      heading="h1"
      title="Page not found"
      description="The address is wrong, or what it pointed to was deleted."
    >
      <ButtonLink href="/traces">Go to traces</ButtonLink>
    </EmptyState>
  );
}
