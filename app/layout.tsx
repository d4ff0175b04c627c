import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { Connection } from "@/components/shell/connection";
import "./globals.css";
import "./print.css";

export const metadata: Metadata = {
  title: { default: "Turnweigh", template: "%s · Turnweigh" },
  icons: "/icon.svg",
  robots: { index: false },
};

export default async function RootLayout({ children }: { children: ReactNode }) {
  const theme = (await cookies()).get("turnweigh.theme")?.value;
  return (
    <html lang="en" data-theme={theme} className={`${GeistSans.variable} ${GeistMono.variable}`}>
      <body>
        {children}
        <Connection />
      </body>
    </html>
  );
}
