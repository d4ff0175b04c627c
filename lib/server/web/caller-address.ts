import ipaddr from "ipaddr.js";
import { isAmong } from "@/lib/engine/models/addresses";

/** Some proxies add the caller's port. */
const withoutPort = (hop: string) => hop.trim().replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, "$1$3");

/**
 * Where a request came from. Each proxy adds its own caller to X-Forwarded-For, so the header is read from its end, and
 * only as far as the proxies that are trusted wrote it.
 */
export function callerAddress(peer: string, forwardedFor: string, proxies: readonly string[]): string {
  let caller = peer;
  for (const hop of forwardedFor.split(",").map(withoutPort).reverse()) {
    if (!ipaddr.isValid(caller) || !isAmong(proxies, caller) || !ipaddr.isValid(hop)) break;
    caller = hop;
  }
  return caller;
}
