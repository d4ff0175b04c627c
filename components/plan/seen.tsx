"use client";

import { useEffect } from "react";

/** Remembers in this browser that its user has reached a plan, so that Spend stops leading there. */
export function MarkSeen({ cookie }: { cookie: string }) {
  useEffect(() => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP
    document.cookie = `${cookie}=1; path=/; max-age=31536000; samesite=lax`;
  }, [cookie]);
  return null;
}
