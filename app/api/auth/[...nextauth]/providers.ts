import type { Profile } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import GitHub from "next-auth/providers/github";
import type { OAuthConfig, Provider } from "next-auth/providers/index";
import type { AuthBridge } from "@/server/accounts/auth-bridge";

type IdToken = Profile & { sub: string; iss: string; preferred_username?: string };

function openIdConnect({ issuer, ...client }: NonNullable<AuthBridge["oidc"]>): OAuthConfig<IdToken> {
  return {
    ...client,
    id: "oidc",
    type: "oauth",
    wellKnown: `${issuer}/.well-known/openid-configuration`,
    authorization: { params: { scope: "openid email profile" } },
    checks: ["pkce", "state", "nonce"],
    idToken: true,
    userinfo: {
      // Many providers leave the name and the address out of the ID token.
      async request({ client, tokens }) {
        // oxlint-disable-next-line typescript/no-unsafe-class-instance-assignment -- next-auth passes a TokenSet, and types only its fields.
        const tokenSet = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
        const more = client.issuer.metadata.userinfo_endpoint ? await client.userinfo(tokenSet) : {};
        return { ...more, ...tokenSet.claims() };
      },
    },
    profile: ({ sub, name, preferred_username, email }) => ({ id: sub, name: name ?? preferred_username, email }),
  };
}

/** An ID token names its issuer, and has been checked against it. GitHub sends none. */
export function issuerOf(providerId: string, profile: Profile | undefined): string {
  return providerId === "github" ? "https://github.com" : (profile as IdToken).iss;
}

export function providersFor(bridge: AuthBridge): Provider[] {
  return [
    Credentials({
      credentials: { email: {}, password: {} },
      authorize: async (given) => ({ id: await bridge.withPassword(given?.email ?? "", given?.password ?? "") }),
    }),
    ...(bridge.github ? [GitHub(bridge.github)] : []),
    ...(bridge.oidc ? [openIdConnect(bridge.oidc)] : []),
  ];
}
