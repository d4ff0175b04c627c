import { Link2Off } from "lucide-react";
import { EmptyState } from "@/components/ui/empty-state";

export default function ShareNotFound() {
  return (
    <main className="grid min-h-dvh place-items-center">
      <EmptyState
        icon={Link2Off}
        heading="h1"
        title="This link does not work"
        description="It is mistyped, has expired or was revoked. Ask whoever sent it for a new one."
      />
    </main>
  );
}
