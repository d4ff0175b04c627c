import type { NextConfig } from "next";

const config: NextConfig = {
  agentRules: false,
  poweredByHeader: false,
  // Only threads run the shell, and it names optional packages that a bundler cannot find.
  serverExternalPackages: ["just-bash"],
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
