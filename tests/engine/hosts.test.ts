import { hostname } from "node:os";
import { expect, test } from "vitest";
import { parseSettings } from "@/lib/server/settings";
import { callerAddress } from "@/lib/server/web/caller-address";
import { foreignName } from "@/lib/server/web/hosts";

const refused = (env, host?: string, forwarded?: string) =>
  foreignName({ host, "x-forwarded-host": forwarded }, parseSettings(env, "/data").ownNames);

test.each([
  "localhost:3000",
  "LOCALHOST.",
  "costs.localhost:8080",
  "127.0.0.1:3000",
  "[::1]:3000",
  "192.0.2.7",
  "host.docker.internal:3000",
  undefined,
])("a fresh install answers to %s", (host) => {
  expect(refused({}, host)).toBeUndefined();
});

test.each([
  ["other.example:3000", "other.example"],
  ["localhost.other.example", "localhost.other.example"],
  ["127.0.0.1.other.example", "127.0.0.1.other.example"],
  ["notlocalhost", "notlocalhost"],
  ["other.example@localhost", ""],
  ["<b>localhost</b>", ""],
])("a fresh install refuses %s", (host, name) => {
  expect(refused({}, host)).toBe(name);
});

test("the public address, the listed names and the machine's own are answered, and no others", () => {
  const env = { HOST: "0.0.0.0", TURNWEIGH_URL: "https://Costs.example.com", TURNWEIGH_HOSTS: "Web, *.corp.example," };
  for (const host of ["costs.example.com", "costs.example.com.:443", "web:3000", "a.b.corp.example", hostname()])
    expect(refused(env, host)).toBeUndefined();
  for (const host of ["example.com", "a.costs.example.com", "corp.example", "notcorp.example"])
    expect(refused(env, host)).toBe(host);
});

test("a forwarded name must be the server's too, and excuses no other Host", () => {
  const env = { TURNWEIGH_URL: "https://costs.example.com" };
  expect(refused(env, "127.0.0.1:3000", "costs.example.com, inner-proxy")).toBeUndefined();
  expect(refused(env, "127.0.0.1:3000", "other.example")).toBe("other.example");
  expect(refused(env, "other.example", "costs.example.com")).toBe("other.example");
});

test.each([
  ["a caller's own header is not believed", "203.0.113.9", "198.51.100.1", "203.0.113.9"],
  ["a proxy on this machine is", "::ffff:127.0.0.1", "198.51.100.1", "198.51.100.1"],
  ["but not what its caller wrote", "127.0.0.1", "192.0.2.1, 198.51.100.1", "198.51.100.1"],
  ["listed proxies are passed over", "10.0.0.2", "192.0.2.1, 198.51.100.1:51234, 10.0.0.1", "198.51.100.1"],
  ["IPv6 may come with a port", "::1", "[2001:db8::1]:443", "2001:db8::1"],
  ["a proxy that names nobody is the caller", "10.0.0.2", "unknown", "10.0.0.2"],
  ["so is one that sends no header", "127.0.0.1", "", "127.0.0.1"],
])("the caller's address: %s", (_, peer, forwardedFor, caller) => {
  const { proxies } = parseSettings({ TURNWEIGH_PROXIES: "10.0.0.0/24" }, "/data");
  expect(callerAddress(peer, forwardedFor, proxies)).toBe(caller);
});
