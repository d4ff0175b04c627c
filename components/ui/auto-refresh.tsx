"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

const INTERVAL_MS = 700;

/** Reloads the page's data for as long as it is shown, one request at a time. */
export function AutoRefresh() {
  const router = useRouter();
  const [loading, startTransition] = useTransition();
  useEffect(() => {
    if (loading) return;
    const timer = setInterval(() => startTransition(router.refresh), INTERVAL_MS);
    return () => clearInterval(timer);
  }, [router, loading]);
  return null;
}
