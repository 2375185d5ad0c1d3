// Pages import this file too, so it imports nothing.

export const DASHBOARD = "/dashboard";
const HERE = "http://here.invalid";
const INVITATION_PATH = /^\/(?:invite\/|sign-up\?invitation=)([\w-]{1,128})$/;

/** Returning from a provider to this path links the provider to the signed-in account. */
export const AFTER_LINKING = "/account?linking";

/** Where a person who signs in or up is headed. */
export interface ReturnPath {
  /** Where a person with an existing account goes. */
  next: string;
  /** A new account accepts this invitation at once, and goes to the dashboard. */
  invitation: string | undefined;
}

/** Returns the path if it stays on this server, and otherwise the dashboard's path. */
export function localPath(given: string | undefined): string {
  const url = given?.startsWith("/") && URL.canParse(given, HERE) ? new URL(given, HERE) : null;
  return url?.origin === HERE && !url.pathname.startsWith("//") ? url.href.slice(HERE.length) : DASHBOARD;
}

/** next-auth stores the return path as a whole URL. */
export function pathOf(url: string | undefined): string | undefined {
  return url?.replace(/^https?:\/\/[^/]*/, "");
}

export type Query = Record<string, string | string[] | undefined>;

export function returnPathOf(query: Query): ReturnPath {
  const [next, callbackUrl, given] = [query.next, query.callbackUrl, query.invitation].map(
    (value) => [value].flat()[0],
  );
  const path = localPath(given ? `/invite/${given}` : (next ?? pathOf(callbackUrl)));
  const invitation = INVITATION_PATH.exec(path)?.[1];
  return { next: invitation ? `/invite/${invitation}` : path, invitation };
}

export function pageOn(page: "/sign-in" | "/sign-up" | "/forgot-password", next: string): string {
  return next === DASHBOARD ? page : `${page}?${new URLSearchParams({ next })}`;
}

export function afterSignUp({ next, invitation }: ReturnPath): string {
  return invitation ? DASHBOARD : next;
}

/** A provider's user may be new or known. With an invitation, both go to the sign-up page, which tells them apart. */
export function afterProvider({ next, invitation }: ReturnPath): string {
  return invitation ? `/sign-up?invitation=${invitation}` : next;
}
