import { instance } from "@/server/web/instance";

// Pages have this door's own paths, so server/web/destination.ts rewrites its calls to here.
const serve = (request: Request): Promise<Response> => instance().serve("thread", request);

export { serve as GET, serve as HEAD, serve as POST, serve as PUT, serve as PATCH, serve as DELETE, serve as OPTIONS };
