import ipaddr from "ipaddr.js";

export interface OutboundPolicy {
  /** What may be reached besides public addresses: host names, addresses and CIDR ranges. */
  allow: readonly string[];
}

export const LOOPBACK = ["127.0.0.0/8", "::1"];

export const withoutBrackets = (host: string) => host.replace(/^\[(.*)\]$/, "$1");

export const isAddressOrRange = (entry: string) => ipaddr.isValidCIDR(entry) || ipaddr.isValid(entry);

export function isAllowEntry(entry: string): boolean {
  return isAddressOrRange(entry) || /^[a-z_][\w.-]*$/i.test(entry);
}

/** Whether a request for `host` may connect to `address`. An IPv4-mapped address counts as its IPv4 form. */
export function mayConnect({ allow }: OutboundPolicy, host: string, address: string): boolean {
  const ip = ipaddr.process(address);
  // Public IPv6 lies within 2000::/3. Outside it are forms that embed an IPv4 address but have no named range.
  if (ip.range() === "unicast" && (ip.kind() === "ipv4" || ip.match(ipaddr.parseCIDR("2000::/3")))) return true;
  return isAmong(allow, address) || allow.some((entry) => !isAddressOrRange(entry) && entry.toLowerCase() === host);
}

/** Whether one of the addresses and CIDR ranges holds this address. */
export function isAmong(entries: readonly string[], address: string): boolean {
  const ip = ipaddr.process(address);
  return entries.map(withoutBrackets).some((entry) => {
    if (ipaddr.isValid(entry)) return ipaddr.process(entry).toString() === ip.toString();
    if (!ipaddr.isValidCIDR(entry)) return false;
    const range = ipaddr.parseCIDR(entry);
    return range[0].kind() === ip.kind() && ip.match(range);
  });
}
