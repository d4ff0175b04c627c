import { SearchX } from "lucide-react";
import { EmptyState } from "@/components/ui/empty-state";
import { HOME } from "./lists";

export function NotFoundState() {
  return (
    <EmptyState
      icon={SearchX}
      heading="h1"
      title="Page not found"
      description="The address is wrong, or what it pointed to was deleted."
      link={{ href: HOME, label: "Go to Spend" }}
    />
  );
}
