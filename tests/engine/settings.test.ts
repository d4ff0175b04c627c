import { expect, test } from "vitest";
import { parseSettings } from "@/lib/server/settings";

test("with nothing set, or set empty, the server is embedded and on loopback", () => {
  expect(parseSettings({ PORT: "", DATABASE_URL: "" }, "/data")).toMatchObject({
    port: 3000,
    host: "127.0.0.1",
    databaseUrl: undefined,
    exposed: false,
  });
});

test.each([
  [{ HOST: "localhost" }, false],
  [{ HOST: "::1" }, false],
  [{ HOST: "0.0.0.0" }, true],
  [{ HOST: "::" }, true],
  [{ HOST: "127.0.0.1.example.com" }, true],
  [{ TURNWEIGH_URL: "http://localhost:8080" }, false],
  [{ TURNWEIGH_URL: "https://costs.example.com" }, true],
  [{ TURNWEIGH_HOSTS: "localhost,costs.example.com" }, true],
])("%o is reachable from other machines: %s", (env, exposed) => {
  expect(parseSettings(env, "/data").exposed).toBe(exposed);
});

test.each([
  ["PORT", "http"],
  ["DATABASE_URL", "mysql://db"],
  ["TURNWEIGH_URL", "costs.example.com"],
  ["TURNWEIGH_HOSTS", "https://costs.example.com"],
  ["TURNWEIGH_HOSTS", "web:3000"],
  ["TURNWEIGH_HOSTS", "*"],
  ["TURNWEIGH_PROXIES", "nginx"],
  ["TURNWEIGH_SECRET", "short"],
  ["TURNWEIGH_OIDC_ISSUER", "http://login.example.com"],
  ["TURNWEIGH_MAX_FILE_MB", "0"],
  ["TURNWEIGH_MAX_CALLS", "1.5"],
  ["TURNWEIGH_MASK_SECRETS", "flase"],
])("a bad %s is named", (name, value) => {
  expect(() => parseSettings({ [name]: value }, "/data")).toThrow(`${name}: must`);
});

test.each([
  [{ TURNWEIGH_OIDC_REQUIRED: "true" }, "TURNWEIGH_OIDC_ISSUER"],
  [{ TURNWEIGH_OIDC_ISSUER: "https://login.example.com" }, "TURNWEIGH_OIDC_CLIENT_ID"],
])("single sign-on with only %o does not start", (env, missing) => {
  expect(() => parseSettings(env, "/data")).toThrow(`${missing}: must be set`);
});
