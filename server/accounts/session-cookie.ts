// The next-auth route imports this file too, so it imports nothing.

/** Holds next-auth's encrypted token, whose `sub` is the id of a `SignIn`. */
export const SESSION_COOKIE = "parlour_session";
export const SESSION_SECONDS = 30 * 86_400;

/** Holds the return path while a person is at a provider. The provider must not see it, as it may be a manage link. */
export const RETURN_COOKIE = "parlour_return";
