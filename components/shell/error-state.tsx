"use client";

import { TriangleAlert } from "lucide-react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export function ErrorState() {
  return (
    <EmptyState
      icon={TriangleAlert}
      heading="h1"
      title="This page could not be loaded"
      description="The server failed or could not be reached. Its log has the cause."
    >
      <Button onClick={() => location.reload()}>Try again</Button>
    </EmptyState>
  );
}
