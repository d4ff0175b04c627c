import { createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Defer } from "@/db/connect";
import { refuseSocket, servesGateway } from "@/lib/server/api/gateway-path";
import { servesClient } from "@/lib/server/api/serve-client";
import { logConsole } from "@/lib/server/log";
import type { Runtime } from "@/lib/server/runtime";
import { tendGateway } from "@/lib/server/services/gateway/tend";
import { callerAddress } from "@/lib/server/web/caller-address";
import { shareRuntime } from "@/lib/server/web/current-runtime";
import { hostGuard } from "@/lib/server/web/hosts";
import { readAddress } from "@/lib/server/web/read-address";
import { drainable, logRequests } from "@/lib/server/web/requests";

/** Serves the Next app from this process, and resolves to its port. */
export async function serveApp(runtime: Runtime, app: { dir: string; dev: boolean }, defer: Defer): Promise<number> {
  const { host, port, publicUrl, ownNames, proxies } = runtime.settings;
  shareRuntime(runtime);
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: app.dev ? "development" : "production" });
  // The build's key is no secret, since it is the same wherever the same sources are built.
  process.env.NEXT_SERVER_ACTIONS_ENCRYPTION_KEY = createHmac("sha256", runtime.secret)
    .update("actions")
    .digest("base64");
  if (!app.dev) logConsole();
  const { default: next } = await import("next");
  // A large upload on a slow line takes longer than Node's five minutes.
  // An idle connection outlasts a proxy's usual minute, or a request could be sent on one that is being closed.
  const server = createServer({ requestTimeout: 60 * 60_000, keepAliveTimeout: 75_000 });
  const nextApp = next({ ...app, hostname: host, port, httpServer: server });
  await nextApp.prepare();
  defer(() => nextApp.close());

  defer(tendGateway(runtime.db));
  logRequests(server);
  const drain = drainable(server);
  const handle = nextApp.getRequestHandler();
  const refusesHost = hostGuard(ownNames);
  server.on("request", (request, response) => {
    const { headers, socket } = request;
    setSecurityHeaders(request, response, app.dev);
    if (refusesHost(request, response) || servesGateway(request, response) || servesClient(request, response, app.dir))
      return;
    // Next refuses an action whose origin is not its host, and a proxy may have rewritten the host.
    if (publicUrl && headers.origin === publicUrl.origin) headers["x-forwarded-host"] = publicUrl.host;
    // Next shows an action no socket, so it finds its caller here.
    headers["x-forwarded-for"] = callerAddress(
      socket.remoteAddress ?? "",
      String(headers["x-forwarded-for"] ?? ""),
      proxies,
    );
    readAddress(request);
    void handle(request, response);
  });
  server.on("upgrade", refuseSocket);
  await once(server.listen(port, host), "listening").catch((cause) => {
    const reason = cause.code === "EADDRINUSE" ? "the port is in use. Set PORT to another one." : cause.message;
    throw new Error(`Could not listen on ${host}:${port}: ${reason}`, { cause });
  });
  defer(drain);
  const taken = (server.address() as AddressInfo).port;
  // After an action, Next fetches the page that it leads to from here, with the user's cookies. It takes port 0 for 3000.
  process.env.__NEXT_PRIVATE_ORIGIN = `http://${host.includes(":") ? `[${host}]` : host}:${taken}`;
  return taken;
}

function setSecurityHeaders(request: IncomingMessage, response: ServerResponse, dev: boolean): void {
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'nonce-${randomBytes(16).toString("base64")}'${dev ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
  // Next reads the nonce for its scripts from the request.
  request.headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("x-frame-options", "DENY");
  response.setHeader("referrer-policy", "same-origin");
}
