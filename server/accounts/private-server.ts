import type { Uses } from "../platform/platform";
import { Refusal } from "../platform/refusal";
import type { Context } from "./trpc";

/** Refuses a caller with no account if `GUEST_ROOMS=off`. `what` completes "On this server, …". */
export function refuseGuest({ services, account }: Context, what: string): void {
  if (account || services.config.guestRooms) return;
  throw new Refusal("account_required", `On this server, ${what} needs a sign-in or an organization's access token.`);
}

export function requirePasswordLogin({ config }: Uses<"config">): void {
  if (!config.passwordLogin) throw new Refusal("password_login_off", "This server's accounts use no passwords.");
}
