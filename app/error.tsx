"use client";

import { ErrorState } from "@/components/shell/error-state";

export default function RootError() {
  return (
    <main className="grid min-h-dvh place-items-center">
      <ErrorState />
    </main>
  );
}
