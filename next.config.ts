import type { NextConfig } from "next";

const config: NextConfig = {
  agentRules: false,
  generateBuildId: () => process.env.TURNWEIGH_BUILD_ID ?? null,
  poweredByHeader: false,
  // The server has loaded these from node_modules before Next starts, so bundling them would only slow the build.
  serverExternalPackages: [
    "@ai-sdk/anthropic",
    "@ai-sdk/google",
    "@ai-sdk/openai",
    "@ai-sdk/openai-compatible",
    "@pydantic/genai-prices",
    "ai",
    "ajv",
    "gpt-tokenizer",
    "just-bash",
    "pg-boss",
    "protobufjs",
    "undici",
    "zstddec",
  ],
  experimental: { turbopackSourceMaps: false, turbopackMinify: { server: false, client: true }, useOffline: true },
  redirects: async () => [
    { source: "/w/:key/comparisons", destination: "/w/:key/reports?kind=comparison", permanent: false },
    { source: "/w/:key/reviews", destination: "/w/:key/reports?kind=review", permanent: false },
  ],
  // The session reads the workspace from the address: see lib/server/address.ts.
  rewrites: async () => [{ source: "/w/:key/:path*", destination: "/:path*" }],
  headers: async () => [
    {
      source: "/share/:path*",
      headers: [
        { key: "referrer-policy", value: "no-referrer" },
        { key: "x-robots-tag", value: "noindex, nofollow, noarchive" },
      ],
    },
  ],
  // `npm run check` checks the types, so a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;
