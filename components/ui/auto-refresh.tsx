"use client";

import { useEffect, useTransition } from "react";
import { useRouter } from "./navigation";

/** Reloads the page's data for as long as it is shown, one request at a time. */
export function AutoRefresh({ everyMs = 700 }: { everyMs?: number }) {
  const router = useRouter();
  const [loading, startTransition] = useTransition();
  useEffect(() => {
    if (loading) return;
    const timer = setInterval(() => startTransition(router.refresh), everyMs);
    return () => clearInterval(timer);
  }, [router, loading, everyMs]);
  return null;
}
