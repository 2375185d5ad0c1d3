import { instance } from "@/server/web/instance";

const serve = (request: Request): Promise<Response> => instance().serve("apps", request);

export { serve as GET, serve as HEAD, serve as POST, serve as PUT, serve as PATCH, serve as DELETE, serve as OPTIONS };
