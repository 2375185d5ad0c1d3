import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

const PROVIDER_FAILED = "The provider did not sign you in. Try again, or ask this server's operator.";

/** A reason may come from the page's address, which anyone can write, so only these words are ever shown. */
const PROBLEMS = new Map([
  ["wrong_credentials", "That address and password match no account."],
  ["too_many_guesses", "Too many wrong passwords. Wait a minute, then try again."],
  ["account_suspended", "This account is suspended. Ask this server’s operator."],
  ["storage_full", "This server’s disk is full. Tell its operator."],
  ["invitation_required", "You have no account here yet, and a new one needs an invitation."],
  ["invalid_invitation", "This invitation has been used, has expired or was withdrawn."],
  ["identity_taken", "That provider's account already signs in to another account here."],
  ["account_required", "Sign in with your password before you link a provider."],
  ["password_login_off", "This server takes no passwords. Sign in through a provider."],
  ["no_cookies", "Signing in needs cookies. Allow them for this site, then try again."],
  ["OAuthSignin", "The provider could not be reached. Try again, or ask this server's operator."],
  ["OAuthCallback", PROVIDER_FAILED],
  ["Callback", PROVIDER_FAILED],
]);

export const describeProblem = (reason: string): string =>
  PROBLEMS.get(reason) ?? "Signing in did not work. Try again in a moment.";

export function SignInProblem({ reason }: { reason: string | undefined }): ReactNode {
  return reason !== undefined && <Notice tone="danger">{describeProblem(reason)}</Notice>;
}
