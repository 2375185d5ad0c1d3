import type { AuthOptions, Session } from "next-auth";
import { localPath, pathOf } from "@/server/accounts/return-path";
import { RETURN_COOKIE, SESSION_COOKIE, SESSION_SECONDS } from "@/server/accounts/session-cookie";
import type { AuthBridge } from "@/server/accounts/auth-bridge";
import { issuerOf, providersFor } from "./providers";

/** The options for one request. */
export function authOptionsFor(bridge: AuthBridge): AuthOptions {
  const options = { httpOnly: true, sameSite: "lax", path: "/", secure: bridge.isSecure } as const;
  let newSignInId: string | undefined;
  return {
    secret: bridge.secret,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    cookies: { sessionToken: { name: SESSION_COOKIE, options }, callbackUrl: { name: RETURN_COOKIE, options } },
    pages: { signIn: "/sign-in", error: "/sign-in", signOut: "/account", verifyRequest: "/sign-in" },
    providers: providersFor(bridge),
    callbacks: {
      async signIn({ user: { id, name, email }, account, profile }) {
        try {
          newSignInId =
            account?.type === "oauth"
              ? await bridge.withProvider({ issuer: issuerOf(account.provider, profile), subject: id, name, email })
              : id;
          return true;
        } catch (error) {
          // Unlike the error route, this one remembers where the person was headed.
          return `/api/auth/signin?error=${(error as Error).message}`;
        }
      },
      jwt: ({ token, trigger }) => ({ sub: trigger === "signIn" ? newSignInId : token.sub }),
      async session() {
        // An error here would make next-auth drop the cookie, which an outage must not do.
        const account = await bridge.account().catch(() => null);
        if (!account) return {} as Session;
        const { name, email, expiresAt } = account;
        return { user: { name, email }, expires: new Date(expiresAt).toISOString() };
      },
      redirect: ({ url, baseUrl }) => baseUrl + localPath(pathOf(url)),
    },
    events: { signOut: ({ token }) => bridge.signOut(token.sub ?? "") },
    logger: {
      // The rest of what it passes may hold a person's profile.
      error(code, cause) {
        const error = "error" in cause ? cause.error : cause;
        void bridge.warn("A sign-in failed", code, error.stack ?? error.message);
      },
      warn: (code) => void bridge.warn("next-auth gave a warning", code),
    },
  };
}
