const FIRST_UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/;

/** A room's id or watch id comes first in each of its URLs. */
export function roomIdIn(text: string): string | undefined {
  return FIRST_UUID.exec(text.toLowerCase())?.[0];
}

/** The web address in what a person or an agent pasted, which may stand in brackets or quotes. */
export function urlIn(text: string): URL | null {
  return URL.parse(/https?:\/\/[^\s<>"'`]+/i.exec(text)?.[0] ?? "");
}

export function isLoopbackHost(hostname: string): boolean {
  return /^(?:localhost|127(?:\.\d{1,3}){3}|\[?::1\]?)$/.test(hostname);
}

/** The token in an invitation to a seat, which may be given as the whole link. */
export function invitationIn(text: string): string | undefined {
  return /plr_join_[\w-]+/.exec(text)?.[0];
}

/** The secret in a manage link. An organization's room has a manage link without one. */
export const manageTokenIn = (manageUrl: string): string | undefined =>
  /\/manage\/[^/]+\/([^/]+)$/.exec(manageUrl)?.[1];
