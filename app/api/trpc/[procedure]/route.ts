import { instance } from "@/server/web/instance";

function trpc(request: Request): Promise<Response> {
  return instance().serve("trpc", request);
}

export { trpc as GET, trpc as POST };
