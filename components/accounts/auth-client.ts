import { pageOn } from "@/server/accounts/return-path";

// next-auth's client is loaded on demand, since the header is on every page.
const client = (): Promise<typeof import("next-auth/react")> => import("next-auth/react");

/** Loads the page afresh, so that nothing fetched for the previous person stays on screen. Never settles. */
export function leaveFor(path: string): Promise<never> {
  location.assign(path);
  return new Promise(() => undefined);
}

/** Rejects with the reason as its message. */
export async function signInWithPassword(email: string, password: string): Promise<void> {
  const answer = await (await client()).signIn("credentials", { email, password, callbackUrl: "/", redirect: false });
  if (answer?.url?.endsWith("csrf=true")) throw new Error("no_cookies");
  if (!answer?.url) throw new Error(answer?.error ?? "");
}

/** For a password that has just been set. If signing in with it fails, the sign-in page is the way on. */
export function signInAndLeaveFor(path: string, email: string, password: string): Promise<never> {
  return signInWithPassword(email, password).then(
    () => leaveFor(path),
    () => leaveFor(pageOn("/sign-in", path)),
  );
}

export async function signInWithProvider(id: string, callbackUrl: string): Promise<void> {
  await (await client()).signIn(id, { callbackUrl });
}

export async function signOut(): Promise<void> {
  await (await client()).signOut({ callbackUrl: "/", redirect: false });
  await leaveFor("/");
}
