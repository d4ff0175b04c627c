import * as client from "openid-client";
import type { Outbound } from "@/lib/engine/models/outbound";

export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret?: string;
  /** What the buttons call it. */
  name: string;
  /** A password then only connects its account to the provider. */
  required: boolean;
}

/** Who the provider says has signed in. Only the issuer and the subject together name a person for good. */
export interface Identity {
  issuer: string;
  subject: string;
  name?: string;
  email?: string;
  emailVerified: boolean;
}

/** What ties the provider's answer to the browser that asked for it. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
  redirectUri: string;
}

const TIMEOUT_SECONDS = 10;

function discover({ issuer, clientId, clientSecret }: OidcSettings, outbound: Outbound) {
  const url = new URL(issuer);
  // The settings allow http only on loopback.
  const insecure = url.protocol === "http:" ? [client.allowInsecureRequests] : [];
  return client.discovery(url, clientId, clientSecret, undefined, {
    [client.customFetch]: (address, init) => outbound(address, init as RequestInit),
    timeout: TIMEOUT_SECONDS,
    execute: [client.enableNonRepudiationChecks, ...insecure],
  });
}

/** The provider's address to send the browser to. */
export async function authorize(settings: OidcSettings, outbound: Outbound, redirectUri: string) {
  const challenge: Challenge = {
    state: client.randomState(),
    nonce: client.randomNonce(),
    verifier: client.randomPKCECodeVerifier(),
    redirectUri,
  };
  const url = client.buildAuthorizationUrl(await discover(settings, outbound), {
    redirect_uri: redirectUri,
    scope: "openid email profile",
    state: challenge.state,
    nonce: challenge.nonce,
    code_challenge: await client.calculatePKCECodeChallenge(challenge.verifier),
    code_challenge_method: "S256",
  });
  return { url: url.href, challenge };
}

const textOf = (claim: unknown) => (typeof claim === "string" && claim.trim()) || undefined;

/** Cognito sends "true" as text, and Entra ID has a claim of its own. */
const vouches = (claims: Record<string, unknown>) => String(claims.email_verified ?? claims.xms_edov) === "true";

/** Trades the code in the query that the browser came back with. No token is kept. */
export async function identify(settings: OidcSettings, outbound: Outbound, challenge: Challenge, query: string) {
  const provider = await discover(settings, outbound);
  const tokens = await client.authorizationCodeGrant(provider, new URL(query, challenge.redirectUri), {
    expectedState: challenge.state,
    expectedNonce: challenge.nonce,
    pkceCodeVerifier: challenge.verifier,
  });
  // An expected nonce makes the ID token a must.
  const token = tokens.claims() as client.IDToken;
  const isComplete = (token.email && vouches(token)) || !provider.serverMetadata().userinfo_endpoint;
  const info = isComplete ? token : await client.fetchUserInfo(provider, tokens.access_token, token.sub);
  // An address and the word on it come from one place.
  const claims = info.email ? info : token;
  return {
    issuer: token.iss,
    subject: token.sub,
    name: textOf(info.name) ?? textOf(token.name),
    email: textOf(claims.email),
    emailVerified: vouches(claims),
  } satisfies Identity;
}
