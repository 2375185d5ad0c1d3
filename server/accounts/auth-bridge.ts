import type { Config } from "../platform/config";
import { cookieOf } from "../platform/credentials";
import { toRefusal } from "../platform/to-refusal";
import { authenticate, sessionSecretOf, type Account } from "./authenticate";
import { linkIdentity } from "./identities";
import { requireAccount } from "./organizations/permissions";
import { AFTER_LINKING, returnPathOf } from "./return-path";
import { RETURN_COOKIE } from "./session-cookie";
import { signInWithPassword, signInWithProvider, signOut, type ProviderProfile } from "./sign-in";
import type { CallContext } from "./trpc";

export interface AuthSettings extends Pick<Config, "github" | "oidc"> {
  secret: string;
  isSecure: boolean;
  isForeign: boolean;
}

/**
 * These are not tRPC procedures, because no outside caller may reach them. next-auth puts an error's message in a URL,
 * so their errors contain only a refusal's reason.
 */
export interface AuthActions {
  /** These two return the id of the new sign-in. */
  withPassword(email: string, password: string): Promise<string>;
  withProvider(profile: ProviderProfile): Promise<string>;
  account(): Promise<Account | null>;
  signOut(signInId: string): Promise<void>;
  warn(message: string, code: string, stack?: string): Promise<void>;
}

/** What next-auth needs of the server, for one request. */
export type AuthBridge = AuthSettings & AuthActions;

export function authSettingsFor({ services, origin, isForeign }: CallContext): AuthSettings {
  const { github, oidc } = services.config;
  return { secret: sessionSecretOf(services), isSecure: origin.startsWith("https:"), isForeign, github, oidc };
}

export function authActionsFor(context: CallContext): AuthActions {
  const { services } = context;
  const { log } = services;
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
    withPassword: (email, password) => signInWithPassword(context, email, password).catch(throwReason),
    withProvider: (profile) => linkOrSignIn(profile).catch(throwReason),
    account: () => signedInAccount().catch(throwReason),
    signOut: (signInId) => signOut(services, signInId),
    warn(message, code, stack) {
      log.warn({ code, ...(stack && { err: stack }) }, message);
      return Promise.resolve();
    },
  };
}
