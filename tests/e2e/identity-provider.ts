import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";

export const CLIENT = { id: "turnweigh", secret: "the client's own secret" };

/** By subject. */
const PEOPLE = {
  ada: { name: "Ada Lovelace", email: "Ada@example.com", email_verified: true },
  grace: { name: "Grace Hopper", email: "grace@example.com", email_verified: true },
  una: { name: "Una", email: "una@example.com", email_verified: false },
};

/** The fixtures hold clicks on any page that Next has not taken over, hence the style. */
const LOGIN = `<!doctype html><title>Provider</title><link rel="icon" href="data:,"><body style="pointer-events: auto">${[
  ...Object.keys(PEOPLE),
  "cancel",
]
  .map((name) => `<p><a href="?as=${name}">${name}</a>`)
  .join("")}`;

/** A certified OpenID provider on loopback. It listens first, since it and its client each need the other's address. */
export async function startIdentityProvider() {
  const http = createServer().listen(0, "127.0.0.1");
  await once(http, "listening");
  // Another site than the app's 127.0.0.1, so the browser applies its rules for cookies across sites.
  const issuer = `http://localhost:${(http.address() as AddressInfo).port}`;

  function register(appUrl: string) {
    const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    const provider = new Provider(issuer, {
      clients: [
        {
          client_id: CLIENT.id,
          client_secret: CLIENT.secret,
          redirect_uris: [`${appUrl}/sign-in/callback`],
          token_endpoint_auth_method: "client_secret_post",
        },
      ],
      jwks: { keys: [privateKey.export({ format: "jwk" })] },
      cookies: { keys: ["for tests"] },
      claims: { email: ["email", "email_verified"], profile: ["name"] },
      pkce: { required: () => true },
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...PEOPLE[sub] }) }),
    });
    const handle = provider.callback();
    http.on("request", async (request, response) => {
      const url = new URL(request.url, issuer);
      if (!url.pathname.startsWith("/interaction/")) return handle(request, response);
      const accountId = url.searchParams.get("as");
      if (!accountId) return response.setHeader("content-type", "text/html").end(LOGIN);
      if (accountId === "cancel") return provider.interactionFinished(request, response, { error: "access_denied" });
      const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
      grant.addOIDCScope("openid email profile");
      const consent = { grantId: await grant.save() };
      return provider.interactionFinished(request, response, { login: { accountId }, consent });
    });
  }

  return { issuer, register, close: () => void http.close().closeAllConnections() };
}
