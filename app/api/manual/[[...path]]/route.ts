import { instance } from "@/server/web/instance";

// server/web/destination.ts rewrites /openapi.json, /llms.txt and the like to here.
const serve = (request: Request): Promise<Response> => instance().serve("manual", request);

export { serve as GET, serve as HEAD, serve as POST, serve as PUT, serve as PATCH, serve as DELETE, serve as OPTIONS };
