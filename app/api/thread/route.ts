import { serveDoor as serve } from "@/server/web/instance";

// Next allows a page or a route handler on a path, not both. So proxy.ts and next.config.mjs rewrite to here the calls
// that share their paths with pages: those of the thread door, and the manual's.
export { serve as GET, serve as HEAD, serve as POST, serve as PUT, serve as PATCH, serve as DELETE, serve as OPTIONS };
