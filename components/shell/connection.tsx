"use client";

import { WifiOff } from "lucide-react";
import { useOffline } from "next/offline";
import { useEffect } from "react";

/** What a proxy answers while the server behind it is down. */
const SERVER_DOWN = [502, 503, 504];

/**
 * With `useOffline`, Next keeps the page when one of its requests fails, and sends it again later. That is right for
 * reading a page, also through a proxy. It is wrong for an action, which may have arrived, and have started paid work.
 */
function guarded(send: typeof globalThis.fetch): typeof send {
  return async (address, init) => {
    const headers = new Headers(init?.headers);
    const isAction = headers.has("next-action");
    if (!isAction && !headers.has("rsc")) return send(address, init);
    try {
      const response = await send(address, init);
      if (SERVER_DOWN.includes(response.status)) throw new TypeError("The server is down.");
      // Half of an answer would break the page that it updates. Another page may arrive piece by piece.
      if (new URL(response.url).pathname === location.pathname) await response.clone().arrayBuffer();
      return response;
    } catch (error) {
      // Next repeats no request that was aborted.
      throw isAction ? new DOMException("The action got no answer.", "AbortError") : error;
    }
  };
}

/** Keeps the page as it is while the server cannot be reached, and says so. */
export function Connection() {
  useEffect(() => {
    const send = globalThis.fetch;
    globalThis.fetch = guarded(send);
    return () => {
      globalThis.fetch = send;
    };
  }, []);
  return (
    <div aria-live="polite" className="pointer-events-none fixed inset-x-4 top-2 z-50 flex justify-center print:hidden">
      {useOffline() && (
        <p className="flex gap-2 rounded-lg border border-warn/25 bg-warn-soft px-3.5 py-2 text-[13px] shadow-lg">
          <WifiOff className="mt-0.5 size-4 shrink-0 text-warn" />
          <span>
            <strong className="font-medium">No connection to the server.</strong> Keep this page open: it reconnects by
            itself.
          </span>
        </p>
      )}
    </div>
  );
}
