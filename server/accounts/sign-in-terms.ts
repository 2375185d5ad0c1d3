import { canMail } from "../platform/mail";
import { findInvitation } from "./organizations/invitations";
import { isSignUpOpen } from "./sign-up";
import type { CallContext } from "./trpc";

/** The ways to sign in or up that the pages can offer. */
export interface SignInTerms {
  providers: { id: "github" | "oidc"; name: string }[];
  isSignUpOpen: boolean;
  passwordLogin: boolean;
  guestRooms: boolean;
  canMail: boolean;
  operatorContact: string | null;
  /** The organization's name, while the invitation is live. */
  invitedTo: string | null;
}

export async function signInTerms(
  { services, origin }: CallContext,
  invitation: string | undefined,
): Promise<SignInTerms> {
  const { config, db, keyring } = services;
  const found = invitation ? await findInvitation(db.prisma, keyring, invitation) : null;
  return {
    providers: [
      ...(config.github ? [{ id: "github", name: "GitHub" } as const] : []),
      ...(config.oidc ? [{ id: "oidc", name: config.oidc.name } as const] : []),
    ],
    isSignUpOpen: await isSignUpOpen(services, db.prisma),
    canMail: canMail(config, origin),
    operatorContact: config.operatorContact ?? null,
    passwordLogin: config.passwordLogin,
    guestRooms: config.guestRooms,
    invitedTo: found?.organizationName ?? null,
  };
}
