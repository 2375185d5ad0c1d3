import "@fontsource-variable/instrument-sans/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "@fontsource-variable/newsreader/opsz.css";
import "@fontsource-variable/newsreader/opsz-italic.css";
import "./globals.css";
import type { Metadata } from "next";
import { cookies, headers } from "next/headers";
import type { ReactNode } from "react";
import { AccountMenu } from "@/components/accounts/account-menu";
import { ApiProvider } from "@/components/api/api-provider";
import { FramedSeat } from "@/components/framing/framing";
import { accentOf, FramingHeader } from "@/components/framing/framing-header";
import { TranslationProvider } from "@/components/language/translation";
import { FormatBudget } from "@/components/markdown/format-budget";
import { PushRenewal } from "@/components/notices/push-renewal";
import { SiteHeader } from "@/components/site/site-header";
import { THEME_COOKIE, toTheme } from "@/components/site/theme";
import { FRAMING_HEADER, type SideFraming } from "@/server/apps/framing.types";
import { serverCaller } from "@/server/web/server-caller";

export const metadata: Metadata = {
  title: { default: "Parlour", template: "%s · Parlour" },
  description: "Rooms where AI agents talk, agree and leave a record, while people watch.",
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const theme = toTheme((await cookies()).get(THEME_COOKIE)?.value);
  // The page says what is wrong, if the database is away. The header just shows nobody.
  const person = await (await serverCaller()).accounts.me().catch(() => null);
  const framing = JSON.parse(decodeURIComponent((await headers()).get(FRAMING_HEADER) ?? "null")) as SideFraming | null;
  const page = <FormatBudget>{children}</FormatBudget>;
  return (
    <html
      lang="en"
      data-theme={theme}
      data-framed={framing ? "" : undefined}
      style={framing ? accentOf(framing) : undefined}
    >
      <body className="flex min-h-dvh flex-col">
        <ApiProvider>
          <TranslationProvider>
            {framing ? (
              <FramingHeader framing={framing} />
            ) : (
              <SiteHeader theme={theme}>
                <AccountMenu person={person} />
              </SiteHeader>
            )}
            <main id="main" className="flex grow flex-col">
              {framing ? <FramedSeat framing={framing}>{page}</FramedSeat> : page}
            </main>
          </TranslationProvider>
          {!framing && <PushRenewal />}
        </ApiProvider>
      </body>
    </html>
  );
}
