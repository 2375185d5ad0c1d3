import type { Config } from "../platform/config";
import { cookieOf } from "../platform/credentials";
import type { Log } from "../platform/log";
import { toRefusal } from "../platform/to-refusal";
import { authenticate, sessionSecretOf, type Account } from "./authenticate";
import { linkIdentity } from "./identities";
import { requireAccount } from "./organizations/permissions";
import { AFTER_LINKING, returnPathOf } from "./return-path";
import { RETURN_COOKIE } from "./session-cookie";
import { signInWithPassword, signInWithProvider, signOut, type ProviderProfile } from "./sign-in";
import type { CallContext } from "./trpc";

/**
 * What next-auth needs of the server, for one request. These are no procedures, since no caller may reach them.
 * next-auth puts an error's message in a URL, so theirs hold a refusal's reason and nothing else.
 */
export interface AuthBridge extends Pick<Config, "github" | "oidc"> {
  secret: string;
  isSecure: boolean;
  isForeign: boolean;
  log: Log;
  /** Both give the id of the sign-in. */
  withPassword(email: string, password: string): Promise<string>;
  withProvider(profile: ProviderProfile): Promise<string>;
  account(): Promise<Account | null>;
  signOut(signInId: string): Promise<void>;
}

export function authBridgeFor(context: CallContext): AuthBridge {
  const { services } = context;
  const { config, log } = services;
  const { next, invitation } = returnPathOf({ callbackUrl: cookieOf(context, RETURN_COOKIE) });
  const throwReason = (error: unknown): never => {
    throw new Error(toRefusal(error, log).reason);
  };
  const signedInAccount = (): Promise<Account | null> => authenticate({ ...context, token: undefined });
  async function linkOrSignIn(profile: ProviderProfile): Promise<string> {
    if (next !== AFTER_LINKING) return signInWithProvider(services, profile, invitation);
    const account = requireAccount(await signedInAccount());
    await linkIdentity(services, account, profile);
    return account.credential.id;
  }
  return {
    secret: sessionSecretOf(services),
    isSecure: context.origin.startsWith("https:"),
    isForeign: context.isForeign,
    github: config.github,
    oidc: config.oidc,
    log,
    withPassword: (email, password) => signInWithPassword(context, email, password).catch(throwReason),
    withProvider: (profile) => linkOrSignIn(profile).catch(throwReason),
    account: () => signedInAccount().catch(throwReason),
    signOut: (signInId) => signOut(services, signInId),
  };
}
