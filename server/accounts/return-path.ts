// Pages import this file too, so it imports nothing.

export const DASHBOARD = "/dashboard";
const HERE = "http://here.invalid";
const INVITATION_PATH = /^\/(?:invite\/|sign-up\?invitation=)([\w-]{1,128})$/;

/** As the way back from a provider, it asks to link that provider to the account that is signed in. */
export const AFTER_LINKING = "/account?linking";

/** Where a person who signs in or up is headed. */
export interface ReturnPath {
  /** For one who has an account. */
  next: string;
  /** A new account takes it up at once, and goes to the dashboard. */
  invitation: string | undefined;
}

/** The path, if a browser that follows it stays on this server. Otherwise the dashboard's. */
export function localPath(given: string | undefined): string {
  const url = given?.startsWith("/") && URL.canParse(given, HERE) ? new URL(given, HERE) : null;
  return url?.origin === HERE && !url.pathname.startsWith("//") ? url.href.slice(HERE.length) : DASHBOARD;
}

/** next-auth keeps the way back as a whole URL. */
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

/** A provider may bring back a new account or an old one. With an invitation, the sign-up page tells them apart. */
export function afterProvider({ next, invitation }: ReturnPath): string {
  return invitation ? `/sign-up?invitation=${invitation}` : next;
}
