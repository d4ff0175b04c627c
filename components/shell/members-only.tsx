import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyCard } from "@/components/ui/card";
import { Can } from "./can";

/** Stands in for a whole form when a viewer arrives by its address. */
export function MembersOnly({ children }: { children: ReactNode }) {
  const notice = (
    <EmptyCard
      icon={Eye}
      heading="h1"
      title="This needs the member role"
      description="You are a viewer in this workspace. An owner can change that."
      link={{ href: "/settings/members", label: "See the members" }}
    />
  );
  return (
    <Can atLeast="member" otherwise={notice}>
      {children}
    </Can>
  );
}
